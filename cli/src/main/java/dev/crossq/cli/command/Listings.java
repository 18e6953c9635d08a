package dev.crossq.cli.command;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Tasks;
import dev.crossq.cli.host.ExitStatus;
import dev.crossq.cli.output.ListResult;
import dev.crossq.cli.run.Outcome;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Settings;
import dev.crossq.cli.settings.Value;
import dev.crossq.cli.shell.edit.Words;
import dev.crossq.engine.Outline;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.Result;
import dev.crossq.engine.type.Scalar;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The commands that tell what there is. Their errors quote no statement, since the user has never seen it. */
final class Listings {
    private static final int COUNTS_AT_ONCE = 4;

    private final CommandSession session;

    Listings(CommandSession session) {
        this.session = session;
    }

    ExitStatus clusters() {
        return show("show clusters", session.settings());
    }

    ExitStatus describe(String index) {
        return show("describe " + index + " | fields TABLE_NAME, COLUMN_NAME, MAPPED_AS", session.settings());
    }

    /** A pattern with no wildcard may stand anywhere in a name. */
    ExitStatus fields(String pattern) {
        Settings settings = session.withSomeSource();
        if (settings.sourceOptions().source() == null) {
            throw QueryException.invalid(
                    null, "\\fields needs a source", "set one with \\source, or run a query first");
        }
        String wildcards = pattern.contains("*") ? pattern : "*" + pattern + "*";
        return show(pattern.isEmpty() ? "fieldsummary" : "fieldsummary " + Words.quote(wildcards, '`'), settings);
    }

    ExitStatus indices(String pattern) {
        String wildcards = (pattern.isEmpty() || pattern.endsWith(":") ? pattern + "*" : pattern).replace('%', '*');
        Settings settings = session.settings().forListing().withoutTimeRange();
        return show(activity -> indices(wildcards, settings, activity), settings);
    }

    private Result indices(String wildcards, Settings settings, Activity activity) {
        List<@Nullable Object[]> tables = ListResult.rowsOf(start(
                "show tables like " + Words.quote(wildcards.replace('*', '%'), '\'')
                        + " | fields TABLE_NAME, TABLE_TYPE",
                settings,
                activity));
        // One grouping counts every index. An alias or a data stream is not what _index says, and is counted by itself.
        List<String> sources = new ArrayList<>(tables.stream()
                .filter(table -> !"BASE TABLE".equals(table[1]))
                .map(table -> String.valueOf(table[0]))
                .toList());
        if (sources.size() < tables.size()) {
            sources.add(0, "");
        }
        // A bare * is no source.
        String indices = !wildcards.matches("\\*+")
                ? wildcards
                : tables.stream()
                        .map(table -> String.valueOf(table[0]).replaceFirst("(?s)(.).*", "$1*"))
                        .distinct()
                        .collect(Collectors.joining(","));
        Map<Object, @Nullable Object[]> counts = new HashMap<>();
        Tasks.map(
                        sources,
                        COUNTS_AT_ONCE,
                        (part, source) -> count(source.isEmpty() ? indices : source, source.isEmpty(), settings, part),
                        activity)
                .forEach(counts::putAll);
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (@Nullable Object[] table : tables) {
            @Nullable
            Object[] count = counts.getOrDefault(table[0], new Object[] {
                counts.containsKey(indices) && "BASE TABLE".equals(table[1]) ? null : 0L, null, null
            });
            rows.add(new @Nullable Object[] {table[0], table[1], count[0], seconds(count[1]), seconds(count[2])});
        }
        return new ListResult(
                List.of(
                        new Result.Column("TABLE_NAME", Scalar.KEYWORD),
                        new Result.Column("TABLE_TYPE", Scalar.KEYWORD),
                        new Result.Column("DOCUMENTS", Scalar.LONG),
                        new Result.Column("EARLIEST", Scalar.TIMESTAMP),
                        new Result.Column("LATEST", Scalar.TIMESTAMP)),
                Outline.NONE,
                rows);
    }

    private static @Nullable Object seconds(@Nullable Object time) {
        return time instanceof Instant instant ? instant.truncatedTo(ChronoUnit.SECONDS) : null;
    }

    /** The documents and their first and last time, by name. A source that cannot be counted has nulls. */
    private Map<Object, @Nullable Object[]> count(
            String source, boolean byIndex, Settings settings, Activity activity) {
        Settings reading = settings.with(Flag.SOURCE, Value.of(source, "\\dt"));
        String time = Words.quote(settings.sourceOptions().timeField(), '`');
        String by = byIndex ? " by _index" : "";
        Map<Object, @Nullable Object[]> counts = new HashMap<>();
        try {
            List<@Nullable Object[]> rows;
            try {
                rows = ListResult.rowsOf(
                        start("stats count(), min(" + time + "), max(" + time + ")" + by, reading, activity));
            } catch (QueryException noTimeField) {
                rows = ListResult.rowsOf(start("stats count()" + by, reading, activity));
            }
            for (@Nullable Object[] row : rows) {
                int values = row.length - (byIndex ? 1 : 0);
                counts.put(
                        byIndex ? String.valueOf(row[values]) : source, Arrays.copyOf(Arrays.copyOf(row, values), 3));
            }
        } catch (QueryException e) {
            activity.checkRunning();
            activity.warn("cannot count the documents of " + source + ": " + e.getMessage());
            counts.put(source, new Object[3]);
        }
        return counts;
    }

    private Result start(String statement, Settings settings, Activity activity) {
        return session.session().execute(statement, settings.statementOptions(), activity);
    }

    private ExitStatus show(String statement, Settings settings) {
        Settings plain = settings.forListing();
        return show(activity -> start(statement, plain, activity), plain);
    }

    private ExitStatus show(Function<Activity, Result> rows, Settings settings) {
        Outcome outcome = session.list(rows, settings);
        outcome.report(null, session.context().messages());
        return outcome.status();
    }
}
