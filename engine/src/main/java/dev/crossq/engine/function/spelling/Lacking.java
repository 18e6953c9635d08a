package dev.crossq.engine.function.spelling;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functions of other languages that crossq cannot compute, each with the nearest thing that it can. */
public final class Lacking {
    /** Patterns of names, and what to write. */
    private static final List<Map.Entry<String, String>> NEAREST = List.of(
            Map.entry("categorize", "use the patterns command"),
            Map.entry("st_.*|to_(geo|cartesian).*", "compute with a point's lat and lon, or filter with dsl()"),
            Map.entry("knn|v_.*|text_embedding|to_dense_vector|decay", "pass the query through dsl()"),
            Map.entry("top_snippets|chunk", "use highlight(field)"),
            Map.entry(".*_over_time", "write the plain aggregate, BY BUCKET(@timestamp, 1 minute)"),
            Map.entry(
                    "i?rate|i?delta|increase|deriv|per_(second|minute|hour|day)",
                    "write max(x) - min(x), or sum(x) / 60.0, for each bucket of time"),
            Map.entry("sparkline", "use timechart, with -f chart"),
            Map.entry("to_version|to_ver", "compare its parts, as in split_part(version, '.', 1)::long"),
            Map.entry("network_direction", "test each address with cidr_match"),
            Map.entry("mv_median_absolute_deviation|mv_pseries_weighted_sum", "use mv_expand and then stats"),
            Map.entry("all_first|all_last", "write first(value, sort) or last(value, sort), which pass over nulls"),
            Map.entry("searchmatch", "write kql('field:value')"),
            Map.entry("validate", "write case(not CONDITION, MESSAGE, ...)"),
            Map.entry(
                    "mvrange|sequence|generate_series",
                    "list the values with array(…), or make rows with makeresults count=N"),
            Map.entry("try", "write TRY_CAST(x AS type); division by zero is null already"),
            Map.entry("age", "write timestampdiff(SECOND, start, end)"),
            Map.entry("timezone|at_timezone|with_timezone", "use convert_tz, or pass --timezone"),
            Map.entry("unnest|explode", "write FROM logs, UNNEST(tags) AS tag, or use mvexpand"),
            Map.entry("date_histogram|time_bucket_gapfill|tostartof.*", "write bucket(@timestamp, INTERVAL 1 HOUR)"),
            Map.entry("format", "write printf('%s took %d', a, b), or format_datetime(time, pattern)"),
            Map.entry("percentile_rank", "write 100.0 * count_if(x <= n) / count(x)"),
            Map.entry("uniq|uniqexact|dcount", "write dc(field), or COUNT(DISTINCT field)"),
            Map.entry("ago", "write now() - INTERVAL 1 HOUR"));

    private Lacking() {}

    /** What to write in place of a function, or null if nothing is known of it. */
    public static @Nullable String nearest(String name) {
        return NEAREST.stream()
                .filter(entry -> name.toLowerCase(Locale.ROOT).matches(entry.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
    }
}
