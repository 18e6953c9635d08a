package dev.crossq.engine;

import dev.crossq.ccs.Activity;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a statement reads without saying so.
 *
 * @param source the indices or files, separated by commas, of a statement that names none
 * @param since the start of the time range, as the user wrote it
 * @param until its end, which lies outside it
 * @param timeField the field that holds an event's time
 * @param lastResult gives the rows of the source {@code _}, if there is one
 */
public record SourceOptions(
        @Nullable String source,
        @Nullable String since,
        @Nullable String until,
        String timeField,
        @Nullable Function<Activity, Result> lastResult) {
    public static final SourceOptions NONE = new SourceOptions(null, null, null, "@timestamp", null);

    public SourceOptions withLastResult(@Nullable Function<Activity, Result> rows) {
        return new SourceOptions(source, since, until, timeField, rows);
    }

    public SourceOptions withRange(@Nullable String start, @Nullable String end) {
        return new SourceOptions(source, start, end, timeField, lastResult);
    }
}
