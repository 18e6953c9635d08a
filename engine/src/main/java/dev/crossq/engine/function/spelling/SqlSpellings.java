package dev.crossq.engine.function.spelling;

import static dev.crossq.engine.function.spelling.Spelling.aggregate;
import static dev.crossq.engine.function.spelling.Spelling.scalar;

import java.util.List;

/** The functions of Postgres, Trino, DuckDB and Elasticsearch's SQL that the catalogue lacks. */
final class SqlSpellings {
    private SqlSpellings() {}

    static List<Spelling> rows() {
        return List.of(
                aggregate("count_if|countif(condition)", "count(if(condition, 1, null))", "year > 1890", "3"),
                aggregate("approx_distinct(value)", "distinct_count_approx(value)", "author", "3"),
                aggregate(
                        "approx_percentile|approx_quantile(value, fraction)",
                        "percentile_approx(value, fraction * 100)",
                        "pages, 1",
                        "400"),
                aggregate(
                        "quantile|quantile_disc(value, fraction)",
                        "percentile_disc(value, fraction)",
                        "pages, 0.5",
                        "250"),
                aggregate("quantile_cont(value, fraction)", "percentile_cont(value, fraction)", "pages, 0.5", "250.0"),
                aggregate("arbitrary(value)", "first(value)", "title", "Emma"),
                aggregate("argmax(value, sort)", "max_by(value, sort)", "title, year", "The War of the Worlds"),
                aggregate("argmin(value, sort)", "min_by(value, sort)", "title, year", "Emma"),
                aggregate("first_value(value, sort)", "min_by(value, sort)", "title, year", "Emma"),
                aggregate("last_value(value, sort)", "max_by(value, sort)", "title, year", "The War of the Worlds"),
                aggregate("collect_list(value)", "array_agg(value)", "pages", "[400,250,100,250]"),
                aggregate("collect_set(value)", "array_agg(DISTINCT value)", "1", "[1]"),
                aggregate("sum_of_squares(value)", "sum(value * value)", "2", "20"),
                scalar("histogram(value, width)", "bucket(value, width)", "537, 250", "500"),
                scalar(
                        "time_bucket(length, time)",
                        "bucket(time, length, '2000-01-03')",
                        "INTERVAL 15 MINUTE, '2024-03-10 14:05:09'",
                        "2024-03-10 14:00:00"),
                scalar(
                        "time_bucket|date_bin(length, time, origin)",
                        "bucket(time, length, origin)",
                        "'1 hour', '2024-03-10 14:05:09', '2001-01-01 00:30:00'",
                        "2024-03-10 13:30:00"),
                scalar(
                        "width_bucket(x, low, high, buckets)",
                        "CASE WHEN x < low THEN 0 WHEN x >= high THEN buckets + 1 ELSE floor((x - low) * buckets * 1.0 / (high - low)) + 1 END",
                        "35, 0, 100, 10",
                        "4"),
                scalar("today()", "curdate()", "today() = curdate()", "true"),
                scalar(
                        "getdate|clock_timestamp|statement_timestamp|transaction_timestamp|get_current_timestamp()",
                        "now()",
                        "getdate() = now()",
                        "true"),
                scalar(
                        "date_add|timestamp_add(unit, amount, time)",
                        "timestampadd(unit, amount, time)",
                        "'hour', -2, '2024-03-10 14:05:09'",
                        "2024-03-10 12:05:09"),
                scalar(
                        "datediff|timestamp_diff(unit, start, stop)",
                        "timestampdiff(unit, date_trunc(unit, start), date_trunc(unit, stop))",
                        "'day', '2024-03-09 23:00:00', '2024-03-10 14:05:09'",
                        "1"),
                scalar(
                        "datetrunc(unit, time)",
                        "date_trunc(unit, time)",
                        "'hour', '2024-03-10 14:05:09'",
                        "2024-03-10 14:00:00"),
                scalar("datepart(part, time)", "date_part(part, time)", "'hour', '2024-03-10 14:05:09'", "14"),
                scalar(
                        "iso_day_of_week|isodayofweek|isodow|idow(time)",
                        "weekday(time) + 1",
                        "'2024-03-10 14:05:09'",
                        "7"),
                scalar(
                        "iso_week_of_year|isoweekofyear|isoweek|iwoy|iw(time)",
                        "week(time, 3)",
                        "'2024-03-10 14:05:09'",
                        "10"),
                scalar("doy(time)", "dayofyear(time)", "'2024-03-10 14:05:09'", "70"),
                scalar("last_day_of_month(time)", "last_day(time)", "'2024-03-10 14:05:09'", "2024-03-31"),
                scalar(
                        "make_date(year, month, day)",
                        "date(concat(year, '-', lpad(month, 2, '0'), '-', lpad(day, 2, '0')))",
                        "2024, 3, 10",
                        "2024-03-10"),
                scalar("epoch|to_unixtime(time)", "date_part('epoch', time)", "'1970-01-02'", "86400.0"),
                scalar(
                        "from_iso8601_timestamp(text)",
                        "CAST(text AS timestamp)",
                        "'2024-03-10T14:05:09Z'",
                        "2024-03-10 14:05:09"),
                scalar("from_iso8601_date|to_date(text)", "CAST(text AS date)", "'2024-03-10'", "2024-03-10"),
                scalar(
                        "to_date(text, pattern)",
                        "date(to_timestamp(text, pattern))",
                        "'10.03.2024', 'DD.MM.YYYY'",
                        "2024-03-10"),
                scalar(
                        "to_iso8601(time)",
                        "format_datetime(time, 'date_time')",
                        "'2024-03-10 14:05:09'",
                        "2024-03-10T14:05:09.000Z"),
                scalar(
                        "datetime_format(time, pattern)",
                        "format_datetime(time, pattern)",
                        "'2024-03-10 14:05:09', 'HH:mm'",
                        "14:05"),
                scalar(
                        "datetime_parse(text, pattern)",
                        "parse_datetime(text, pattern)",
                        "'10/03/2024', 'dd/MM/yyyy'",
                        "2024-03-10 00:00:00"),
                scalar(
                        "date_parse(text, pattern)",
                        "str_to_date(text, pattern)",
                        "'10/03/2024', '%d/%m/%Y'",
                        "2024-03-10 00:00:00"),
                scalar("try_strptime(text, pattern)", "strptime(text, pattern)", "'soon', '%F'", "null"),
                scalar(
                        "regexp_matches|regexp_contains(text, pattern)",
                        "regexp_like(text, pattern)",
                        "'disk full', 'f.ll'",
                        "true"),
                scalar(
                        "regexp_like|regexp_matches(text, pattern, flags)",
                        "regexp_like(text, '(?' || translate(flags, 'cg', '') || ':' || pattern || ')')",
                        "'FULL', 'full', 'i'",
                        "true"),
                scalar("regexp_full_match(text, pattern)", "regexp(text, pattern) = 1", "'disk full', 'disk'", "false"),
                scalar("regexp_replace(text, pattern)", "regexp_replace(text, pattern, '')", "'web-07', '\\d'", "web-"),
                scalar("regexp_substr(text, pattern)", "regexp_extract(text, pattern)", "'took 12ms', '\\d+'", "12"),
                scalar(
                        "regexp_count(text, pattern)",
                        "array_length(regexp_extract_all(text, pattern))",
                        "'a1b22', '\\d+'",
                        "2"),
                scalar(
                        "regexp_split_to_array|string_split_regex(text, pattern)",
                        "regexp_split(text, pattern)",
                        "'a, b', ',\\s*'",
                        "[\"a\",\"b\"]"),
                scalar(
                        "string_split|str_split|string_to_array(text, separator)",
                        "split(text, separator)",
                        "'a,b', ','",
                        "[\"a\",\"b\"]"),
                scalar("btrim(text...)", "trim(text)", "'--a--', '-'", "a"),
                scalar("prefix(text, start)", "starts_with(text, start)", "'/api/cart', '/api'", "true"),
                scalar("suffix(text, stop)", "ends_with(text, stop)", "'a.log', '.log'", "true"),
                scalar("strlen(text)", "length(text)", "'café'", "5"),
                scalar("codepoint|unicode(text)", "ascii(text)", "'A'", "65"),
                scalar("charindex(part, text)", "locate(part, text)", "'/', 'a/b'", "2"),
                scalar("to_hex(x)", "conv(x, 10, 16)", "255", "ff"),
                scalar("isnull(value, fallback)", "ifnull(value, fallback)", "null, 0", "0"),
                scalar("iff(condition, yes, no)", "if(condition, yes, no)", "2 > 1, 'a', 'b'", "a"),
                scalar("iif|if(condition, yes)", "if(condition, yes, null)", "2 > 3, 'a'", "null"),
                scalar("nvl2(value, yes, no)", "if(value IS NULL, no, yes)", "1, 'a', 'b'", "a"),
                scalar("div(x, y)", "x DIV y", "7, 2", "3"),
                scalar(
                        "json_extract_scalar|json_extract_string|json_value|get_json_object(json, path)",
                        "json_extract(json, path)",
                        "'{\"a\": {\"b\": \"x\"}}', '$.a.b'",
                        "x"),
                scalar(
                        "json_extract_path_text|jsonb_extract_path_text(json, keys...)",
                        "json_extract(json, concat_ws('.', keys))",
                        "'{\"a\": {\"b\": \"x\"}}', 'a', 'b'",
                        "x"),
                scalar("json_parse(text)", "json(text)", "'[1]'", "[1]"),
                scalar("jsonb_array_length(json)", "json_array_length(json)", "'[1, 2]'", "2"),
                scalar(
                        "url_extract_protocol(url)",
                        "url_part(url, 'PROTOCOL')",
                        "'https://example.org:8443/cart?id=7'",
                        "https"),
                scalar(
                        "url_extract_host(url)",
                        "url_part(url, 'HOST')",
                        "'https://example.org:8443/cart?id=7'",
                        "example.org"),
                scalar(
                        "url_extract_port(url)",
                        "url_part(url, 'PORT')::long",
                        "'https://example.org:8443/cart?id=7'",
                        "8443"),
                scalar(
                        "url_extract_path(url)",
                        "url_part(url, 'PATH')",
                        "'https://example.org:8443/cart?id=7'",
                        "/cart"),
                scalar(
                        "url_extract_query(url)",
                        "url_part(url, 'QUERY')",
                        "'https://example.org:8443/cart?id=7'",
                        "id=7"),
                scalar(
                        "url_extract_fragment(url)",
                        "url_part(url, 'FRAGMENT')",
                        "'https://example.org:8443/cart?id=7'",
                        "null"),
                scalar(
                        "url_extract_parameter(url, name)",
                        "url_part(url, 'QUERY', name)",
                        "'https://example.org:8443/cart?id=7', 'id'",
                        "7"),
                scalar(
                        "parse_url(url, part...)",
                        "url_part(url, part)",
                        "'https://example.org:8443/cart?id=7', 'HOST'",
                        "example.org"),
                scalar(
                        "element_at|list_extract|list_element|array_extract(list, position)",
                        "mvindex(list, if(position > 0, position - 1, nullif(position, 0)))",
                        "array(4, 5), 1",
                        "4"),
                scalar("array_length(list, dimension)", "array_length(list)", "array(4, 5), 1", "2"),
                scalar("size(list)", "array_length(list)", "array(4, 5)", "2"),
                scalar("list_value(elements...)", "array(elements)", "4, 5", "[4,5]"),
                scalar(
                        "list_contains|list_has|array_has(list, element)",
                        "array_contains(list, element)",
                        "array(4, 5), 5",
                        "true"),
                scalar(
                        "arrays_overlap|list_has_any(list, others)",
                        "array_length(array_intersect(list, others)) > 0",
                        "array(4, 5), array(5)",
                        "true"),
                scalar("array_to_string(list, separator)", "mvjoin(list, separator)", "array(4, 5), '-'", "4-5"),
                scalar(
                        "array_cat|array_concat|list_concat|array_append|list_append(lists...)",
                        "mvappend(lists)",
                        "array(4), 5",
                        "[4,5]"),
                scalar("list_distinct(list)", "mvdedup(list)", "array(4, 4)", "[4]"),
                scalar("list_sort(list...)", "mvsort(list)", "array(5, 4)", "[4,5]"),
                scalar("list_filter(list, lambda)", "filter(list, lambda)", "array(4, 5), x -> x > 4", "[5]"),
                scalar("list_transform(list, lambda)", "transform(list, lambda)", "array(4, 5), x -> x * 2", "[8,10]"),
                scalar("any_match(list, lambda)", "exists(list, lambda)", "array(4, 5), x -> x > 4", "true"),
                scalar("all_match(list, lambda)", "forall(list, lambda)", "array(4, 5), x -> x > 4", "false"));
    }
}
