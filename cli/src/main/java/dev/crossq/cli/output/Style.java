package dev.crossq.cli.output;

import dev.crossq.cli.host.Paint;
import dev.crossq.grammar.Language;
import java.time.ZoneId;
import java.util.function.Consumer;

/**
 * How results should look.
 *
 * @param terminal whether they go to a terminal
 * @param width the columns that a chart may fill
 * @param language of the statement, which tells a chart where the aggregates are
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
        Consumer<String> notes) {
    public static final int DEFAULT_WIDTH = 80;

    public static Style plain(ZoneId zone) {
        return new Style(zone, true, false, false, DEFAULT_WIDTH, Paint.NONE, Language.PPL, note -> {});
    }

    public Style withoutHeader() {
        return new Style(zone, false, raw, terminal, width, paint, language, notes);
    }

    public Style withWidth(int columns) {
        return new Style(zone, header, raw, terminal, columns, paint, language, notes);
    }
}
