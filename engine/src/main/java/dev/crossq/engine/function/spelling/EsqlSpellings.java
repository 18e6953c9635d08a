package dev.crossq.engine.function.spelling;

import static dev.crossq.engine.function.spelling.Spelling.aggregate;
import static dev.crossq.engine.function.spelling.Spelling.scalar;

import java.util.List;

/** The functions of ES|QL that the catalogue lacks, or has with another meaning. */
final class EsqlSpellings {
    private EsqlSpellings() {}

    static List<Spelling> rows() {
        return List.of(
                aggregate("count_distinct(value)", "dc(value)", "author", "3"),
                aggregate("count_distinct(value, precision)", "dc(value)", "author, 100", "3"),
                aggregate("median(value)", "percentile_cont(value, 0.5)", "pages", "250.0"),
                aggregate(
                        "percentile(value, percent)", "percentile_cont(value, percent / 100.0)", "pages, 25", "212.5"),
                aggregate("median_absolute_deviation(value)", "mad(value)", "pages", "75.0"),
                aggregate("std_dev(value)", "stddev_pop(value)", "pages * 0", "0.0"),
                aggregate(
                        "weighted_avg(value, weight)",
                        "sum(value::double * weight) / sum(if(value is null, null, weight))",
                        "pages, 2",
                        "250.0"),
                aggregate(
                        "values(value)",
                        "array_unwrap(mvsort(array_agg(distinct value)))",
                        "author",
                        "[\"Austen\",\"Stoker\",\"Wells\"]"),
                aggregate("sample(value, limit)", "array_unwrap(take(value, limit))", "author, 1", "Austen"),
                aggregate("first(value, sort)", "earliest(value, sort)", "title, year", "Emma"),
                aggregate("last(value, sort)", "latest(value, sort)", "title, year", "The War of the Worlds"),
                aggregate("present(value)", "count(value) > 0", "author", "true"),
                aggregate("absent(value)", "count(value) == 0", "author", "false"),
                scalar("bin(value, width)", "bucket(value, width)", "37, 10", "30"),
                scalar("tbucket(length)", "bucket(_time, length)", "1 hour", "2024-03-10 14:00:00"),
                scalar("trange(length)", "_time >= now() - length and _time <= now()", "1 hour", "false"),
                scalar(
                        "trange(start, stop)",
                        "_time > start and _time <= stop",
                        "\"2001-01-01\", \"2002-01-01\"",
                        "false"),
                scalar(
                        "date_format(time)",
                        "time::datetime::string",
                        "\"2024-03-10T14:05:09Z\"",
                        "2024-03-10T14:05:09.000Z"),
                scalar(
                        "date_format(pattern, time)",
                        "format_datetime(time, pattern)",
                        "\"yyyy-MM-dd HH:mm\", \"2024-03-10T14:05:09Z\"",
                        "2024-03-10 14:05"),
                scalar("date_parse(text)", "text::datetime", "\"2024-03-10T14:05:09Z\"", "2024-03-10 14:05:09"),
                scalar(
                        "date_parse(pattern, text)",
                        "parse_datetime(text, pattern)",
                        "\"dd/MMM/yyyy\", \"10/Mar/2024\"",
                        "2024-03-10 00:00:00"),
                scalar("day_name(time)", "dayname(time)", "\"2024-03-10T14:05:09Z\"", "Sunday"),
                scalar("month_name(time)", "monthname(time)", "\"2024-03-10T14:05:09Z\"", "March"),
                scalar("to_boolean|to_bool(value)", "value::boolean", "\"yes\"", "false"),
                scalar("to_datetime|to_dt(value)", "value::datetime", "86400000", "1970-01-02 00:00:00"),
                scalar(
                        "to_date_nanos|to_datenanos(text)",
                        "text::string::date_nanos",
                        "\"2024-03-10T14:05:09Z\"",
                        "2024-03-10 14:05:09"),
                scalar("to_double|to_dbl(value)", "value::double", "\"2.5\"", "2.5"),
                scalar("to_integer|to_int(value)", "value::integer", "2.6", "3"),
                scalar("to_long(value)", "value::long", "\"12\"", "12"),
                scalar(
                        "to_integer|to_long(text, base)",
                        "conv(regexp_replace(text, \"^0[xX]\", \"\"), base, 10)::long",
                        "\"0xff\", 16",
                        "255"),
                scalar(
                        "to_unsigned_long|to_ulong|to_ul(value)",
                        "value::unsigned_long",
                        "\"18446744073709551615\"",
                        "18446744073709551615"),
                scalar("to_string|to_str(value)", "value::string", "true", "true"),
                scalar("to_ip(value)", "value::ip", "\"10.0.0.1\"", "10.0.0.1"),
                scalar("to_degrees(x)", "degrees(x)", "pi()", "180.0"),
                scalar("to_radians(x)", "radians(x)", "0", "0.0"),
                scalar("length(text)", "char_length(text)", "\"café\"", "4"),
                scalar("byte_length(text)", "length(text)", "\"café\"", "5"),
                scalar("bit_length(text)", "length(text) * 8", "\"café\"", "40"),
                scalar("locate(text, part)", "instr(text, part)", "\"a/b\", \"/\"", "2"),
                scalar(
                        "locate(text, part, start)",
                        "locate(part, text, greatest(start, 1))",
                        "\"a/b/c\", \"/\", 3",
                        "4"),
                scalar(
                        "substring(text, start, length)",
                        "substring(text, if(start == 0, 1, start), length)",
                        "\"checkout\", 0, 5",
                        "check"),
                scalar("trim(text)", "trim(text, \" \\t\\r\\n\")", "\"\\ta \"", "a"),
                scalar("ltrim(text)", "ltrim(text, \" \\t\\r\\n\")", "\"\\ta\"", "a"),
                scalar("rtrim(text)", "rtrim(text, \" \\t\\r\\n\")", "\"a\\n\"", "a"),
                scalar("url_encode_component(text)", "replace(url_encode(text), \"[+]\", \"%20\")", "\"a b\"", "a%20b"),
                scalar("term(field, value)", "field == value", "\"a\", \"a\"", "true"),
                scalar("mv_append(values, more)", "array_unwrap(mvappend(values, more))", "[1, 2], 3", "[1,2,3]"),
                scalar("mv_avg(values)", "array_avg(values)", "[1, 2]", "1.5"),
                scalar("mv_concat(values, separator)", "mvjoin(values, separator)", "[\"a\", \"b\"], \"-\"", "a-b"),
                scalar(
                        "mv_contains(values, wanted)",
                        "coalesce(array_length(array_except(wanted, values)), 0) == 0",
                        "[1, 2, 3], [3, 1]",
                        "true"),
                scalar("mv_count(values)", "nullif(array_length(values), 0)", "[4, 5]", "2"),
                scalar("mv_dedupe(values)", "array_unwrap(mvdedup(values))", "[2, 1, 2]", "[2,1]"),
                scalar("mv_difference(values, others)", "array_unwrap(array_except(values, others))", "[1, 2], 2", "1"),
                scalar("mv_first(values)", "mvindex(values, 0)", "[4, 5]", "4"),
                scalar(
                        "mv_intersection(values, others)",
                        "array_unwrap(array_intersect(values, others))",
                        "[1, 2], [2, 3]",
                        "2"),
                scalar(
                        "mv_intersects(values, others)",
                        "coalesce(array_length(array_intersect(values, others)), 0) > 0",
                        "[1, 2], 3",
                        "false"),
                scalar("mv_last(values)", "mvindex(values, -1)", "[4, 5]", "5"),
                scalar("mv_max(values)", "array_max(values)", "[4, 5]", "5"),
                scalar("mv_median(values)", "array_percentile(values, 50)", "[1, 2]", "1"),
                scalar("mv_min(values)", "array_min(values)", "[4, 5]", "4"),
                scalar("mv_percentile(values, percent)", "array_percentile(values, percent)", "[0, 10], 20", "2"),
                scalar("mv_slice(values, start)", "mvindex(values, start)", "[4, 5, 6], 1", "5"),
                scalar(
                        "mv_slice(values, start, stop)",
                        "array_unwrap(mvindex(values, start, stop))",
                        "[4, 5, 6], 1, 2",
                        "[5,6]"),
                scalar("mv_sort(values)", "array_unwrap(mvsort(values))", "[2, 1]", "[1,2]"),
                scalar("mv_sort(values, order)", "array_unwrap(mvsort(values, order))", "[1, 2], \"DESC\"", "[2,1]"),
                scalar("mv_sum(values)", "array_sum(values)", "[4, 5]", "9"),
                scalar(
                        "mv_union(values, others)",
                        "array_unwrap(mvdedup(mvappend(values, others)))",
                        "[1, 2], [2, 3]",
                        "[1,2,3]"),
                scalar(
                        "mv_zip(left, right)",
                        "array_unwrap(array_zip(left, right, \",\"))",
                        "[\"a\", \"b\"], \"x\"",
                        "[\"a,x\",\"b\"]"),
                scalar(
                        "mv_zip(left, right, separator)",
                        "array_unwrap(array_zip(left, right, separator))",
                        "\"a\", \"x\", \"-\"",
                        "a-x"),
                scalar("acosh(x)", "ln(x + sqrt(pow(x, 2) - 1))", "1", "0.0"),
                scalar("asinh(x)", "sign(x) * ln(abs(x) + sqrt(pow(x, 2) + 1))", "0", "0.0"),
                scalar("atanh(x)", "ln((1.0 + x) / (1.0 - x)) / 2", "0", "0.0"),
                scalar("clamp(x, low, high)", "case(x < low, low, x > high, high, x)", "12, 0, 10", "10"),
                scalar("clamp_max(x, high)", "if(x > high, high, x)", "12, 10", "10"),
                scalar("clamp_min(x, low)", "if(x < low, low, x)", "12, 0", "12"),
                scalar("copy_sign(x, sign)", "abs(x) * case(sign < 0, -1, sign >= 0, 1)", "3, -2", "-3"),
                scalar("hypot(x, y)", "sqrt(pow(x, 2) + pow(y, 2))", "3, 4", "5.0"),
                scalar(
                        "round_to(x, points...)",
                        "coalesce(array_max(filter(array(points), `a point` -> `a point` <= x)), if(x is null, null, least(points)))",
                        "250, 0, 100, 500",
                        "100"),
                scalar("scalb(x, power)", "x * pow(2, power)", "3, 2", "12.0"),
                scalar("tau()", "2 * pi()", "", "6.283185307179586"));
    }
}
