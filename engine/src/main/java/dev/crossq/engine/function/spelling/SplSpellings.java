package dev.crossq.engine.function.spelling;

import static dev.crossq.engine.function.spelling.Spelling.aggregate;
import static dev.crossq.engine.function.spelling.Spelling.scalar;

import java.util.List;

/** The functions of Splunk's SPL that the catalogue lacks. */
final class SplSpellings {
    private SplSpellings() {}

    static List<Spelling> rows() {
        return List.of(
                aggregate("mean(value)", "avg(value)", "pages", "250.0"),
                aggregate("range(value)", "max(value) - min(value)", "pages", "300"),
                aggregate("stdev(value)", "stddev_samp(value)", "pages * 0", "0.0"),
                aggregate("stdevp(value)", "stddev_pop(value)", "pages * 0", "0.0"),
                aggregate("var(value)", "var_samp(value)", "pages * 0", "0.0"),
                aggregate("varp(value)", "var_pop(value)", "pages * 0", "0.0"),
                aggregate("sumsq(value)", "sum(value * value)", "2", "20"),
                aggregate("estdc(value)", "distinct_count_approx(value)", "author", "3"),
                aggregate(
                        "earliest_time(value)", "min(if(isnull(value), null, _time))", "title", "2024-03-10 14:05:09"),
                aggregate("latest_time(value)", "max(if(isnull(value), null, _time))", "title", "2024-03-10 14:05:09"),
                scalar("in(value, candidates...)", "value in (candidates)", "2, 1, 2", "true"),
                scalar("exact(x)", "x * 1.0", "2.5", "2.5"),
                scalar("isnum(value)", "isnotnull(tonumber(value))", "\"2.5\"", "true"),
                scalar("isint(value)", "coalesce(tonumber(value) % 1 = 0, false)", "\"2.5\"", "false"),
                scalar("isstr(value)", "isnotnull(value) and isnull(tonumber(value))", "\"a\"", "true"),
                scalar("ismv(values)", "coalesce(array_length(values) > 1, false)", "array(1, 2)", "true"),
                scalar("toint(value)", "tonumber(value)::long", "\"12\"", "12"),
                scalar("todouble(value)", "tonumber(value)", "\"12\"", "12.0"),
                scalar("mvreverse(values)", "array_reverse(values)", "array(1, 2)", "[2,1]"),
                scalar("sha512(text)", "sha2(text, 512)", "null", "null"),
                scalar("spath(json, path)", "json_extract(json, path)", "'{\"a\": [7]}', \"a{0}\"", "7"),
                scalar("time()", "now()", "time() = now()", "true"));
    }
}
