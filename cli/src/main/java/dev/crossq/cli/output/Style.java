package dev.crossq.cli.output;

import dev.crossq.cli.host.Paint;
import dev.crossq.engine.SourceOptions;
import dev.crossq.engine.analysis.TimeRange;
import dev.crossq.grammar.Language;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;

/**
 * How results should look.
 *
 * @param terminal whether they go to a terminal
 * @param width the columns that a chart may fill
 * @param language of the statement, which tells a chart where the aggregates are
 * @param events how the rows are laid out in time and as a log
 * @param notes takes remarks meant for stderr
 */
public record Style(
        ZoneId zone,
        boolean header,
        boolean raw,
        boolean terminal,
        int width,
        Paint paint,
        Language language,
        Events events,
        Consumer<String> notes) {
    public static final int DEFAULT_WIDTH = 80;

    /**
     * The settings that bear on events.
     *
     * @param columns the fields that a log's line shows; none for the usual ones
     * @param range what a chart's time axis must span
     * @param followed whether more columns may yet come
     */
    public record Events(String timeField, List<String> columns, TimeRange range, boolean followed) {
        public static final Events DEFAULT =
                new Events(SourceOptions.NONE.timeField(), List.of(), new TimeRange(null, null), false);
    }

    public static Style plain(ZoneId zone) {
        return new Style(zone, true, false, false, DEFAULT_WIDTH, Paint.NONE, Language.PPL, Events.DEFAULT, note -> {});
    }

    public Style withoutHeader() {
        return new Style(zone, false, raw, terminal, width, paint, language, events, notes);
    }

    public Style withWidth(int columns) {
        return new Style(zone, header, raw, terminal, columns, paint, language, events, notes);
    }
}
