package dev.crossq.engine.function;

import dev.crossq.engine.function.aggregate.AggregateFunctions;
import dev.crossq.engine.function.aggregate.CollectingFunctions;
import dev.crossq.engine.function.aggregate.SpreadFunctions;
import dev.crossq.engine.function.aggregate.WindowFunctions;
import dev.crossq.engine.function.regex.RegexFunctions;
import dev.crossq.engine.function.relevance.RelevanceFunctions;
import dev.crossq.engine.function.scalar.CollectionFunctions;
import dev.crossq.engine.function.scalar.ConditionFunctions;
import dev.crossq.engine.function.scalar.ConversionFunctions;
import dev.crossq.engine.function.scalar.EncodingFunctions;
import dev.crossq.engine.function.scalar.HashFunctions;
import dev.crossq.engine.function.scalar.IpFunctions;
import dev.crossq.engine.function.scalar.JsonFunctions;
import dev.crossq.engine.function.scalar.LambdaFunctions;
import dev.crossq.engine.function.scalar.MathFunctions;
import dev.crossq.engine.function.scalar.RoundingFunctions;
import dev.crossq.engine.function.scalar.StatisticalFunctions;
import dev.crossq.engine.function.scalar.StringFunctions;
import dev.crossq.engine.function.time.CurrentTimeFunctions;
import dev.crossq.engine.function.time.DateArithmeticFunctions;
import dev.crossq.engine.function.time.DateConversionFunctions;
import dev.crossq.engine.function.time.DateFormatFunctions;
import dev.crossq.engine.function.time.DatePartFunctions;
import java.util.List;

/** The families of functions. Each lists its names, so that a lookup loads only the family that it needs. */
public enum Family {
    AGGREGATION(
            "Aggregation",
            "count c sum avg min max distinct_count dc distinct_count_approx approx_count_distinct percentile percentile_approx percentile_cont percentile_disc median p95 perc95"),
    SPREAD(
            "Variance and correlation",
            "var_pop variance var_samp stddev_pop stddev std stddev_samp corr covar_pop covar_samp mad"),
    COLLECTING(
            "Picking and gathering",
            "first any_value last earliest min_by arg_min latest max_by arg_max take top mode list values array_agg string_agg group_concat listagg bool_and every bool_or"),
    WINDOW(
            "Windows",
            "row_number rank dense_rank percent_rank cume_dist ntile lag lead first_value last_value nth_value"),
    GROUPING("Grouping", "span bucket"),
    CONDITION(
            "Conditions",
            "isnull isnotnull ispresent isempty isblank if iif coalesce ifnull nvl nullif like ilike earliest latest eval"),
    MATH(
            "Mathematics",
            "abs sign signum add subtract multiply divide mod modulus sqrt cbrt pow power exp expm1 ln log2 log10 log e pi sin cos tan cot asin acos atan atan2 sinh cosh tanh degrees radians rand random"),
    ROUNDING("Rounding", "round truncate trunc rint ceil ceiling floor"),
    STATISTICAL("Statistics of arguments", "greatest max least min sum avg"),
    STRING(
            "Text",
            "concat concat_ws length octet_length char_length character_length lower lcase to_lower upper ucase to_upper trim ltrim rtrim substring substr mid left right locate position instr strpos starts_with ends_with replace translate split_part substring_index space reverse repeat lpad rpad initcap levenshtein levenshtein_distance printf strcmp ascii chr char"),
    REGEX(
            "Regular expressions",
            "regexp_match regexp_like regex_match regexp regexp_replace regexp_extract regexp_extract_all regexp_split replace mvfind"),
    RELEVANCE(
            "Relevance search",
            "match matchquery match_query match_phrase matchphrase matchphrasequery match_phrase_prefix match_bool_prefix wildcard_query wildcardquery multi_match multimatch multimatchquery query_string query qstr kql simple_query_string dsl score score_query scorequery highlight"),
    CURRENT_TIME(
            "The current time",
            "now current_timestamp localtimestamp localtime sysdate curdate current_date curtime current_time utc_timestamp utc_date utc_time"),
    DATE_PART(
            "Parts of dates",
            "year quarter month month_of_year monthname day dayofmonth day_of_month dayname dayofweek day_of_week weekday dayofyear day_of_year week week_of_year weekofyear yearweek hour hour_of_day minute minute_of_hour minute_of_day second second_of_minute microsecond time_to_sec extract date_part date_extract"),
    DATE_ARITHMETIC(
            "Date arithmetic",
            "date_add adddate date_sub subdate timestampadd dateadd timestampdiff date_diff datediff addtime subtime timediff last_day date_trunc relative_time period_add period_diff"),
    DATE_CONVERSION(
            "Date conversion",
            "date time timestamp datetime convert_tz makedate maketime sec_to_time to_days from_days to_seconds unix_timestamp epoch_ms from_unixtime"),
    DATE_FORMAT(
            "Date patterns",
            "date_format time_format str_to_date format_datetime parse_datetime to_char to_timestamp strptime get_format strftime"),
    COLLECTION(
            "Arrays",
            "array array_length mvcount cardinality array_contains split mvjoin array_join mvappend mvdedup array_distinct mvsort array_sort mvindex mvzip len contains array_reverse array_unwrap array_min array_max array_sum array_avg array_percentile array_intersect array_except array_zip"),
    LAMBDA("Lambdas", "filter exists forall transform mvmap mvfilter reduce"),
    JSON(
            "JSON",
            "json json_valid json_object json_array json_array_length json_keys json_extract json_query json_delete json_set json_append json_extend"),
    IP("IP addresses", "cidrmatch cidr_match ip to_ip ip_prefix"),
    CONVERSION("Conversion and types", "tostring to_string tonumber conv typeof"),
    HASH("Hashes", "md5 sha1 sha256 sha2 hash crc32"),
    ENCODING("Base64 and URLs", "to_base64 from_base64 url_encode url_decode urldecode url_part"),
    UNMAPPED("Unmapped fields", "is_mapped extract_from_source");

    private final String title;
    private final String names;

    Family(String title, String names) {
        this.title = title;
        this.names = " " + names + " ";
    }

    public String title() {
        return title;
    }

    /** Whether one of its functions has this name, in lower case. */
    public boolean has(String name) {
        return names.contains(" " + name + " ");
    }

    List<FunctionEntry> load() {
        return switch (this) {
            case AGGREGATION -> AggregateFunctions.entries();
            case SPREAD -> SpreadFunctions.entries();
            case COLLECTING -> CollectingFunctions.entries();
            case WINDOW -> WindowFunctions.entries();
            case GROUPING -> GroupingFunctions.entries();
            case CONDITION -> ConditionFunctions.entries();
            case MATH -> MathFunctions.entries();
            case ROUNDING -> RoundingFunctions.entries();
            case STATISTICAL -> StatisticalFunctions.entries();
            case STRING -> StringFunctions.entries();
            case REGEX -> RegexFunctions.entries();
            case RELEVANCE -> RelevanceFunctions.entries();
            case CURRENT_TIME -> CurrentTimeFunctions.entries();
            case DATE_PART -> DatePartFunctions.entries();
            case DATE_ARITHMETIC -> DateArithmeticFunctions.entries();
            case DATE_CONVERSION -> DateConversionFunctions.entries();
            case DATE_FORMAT -> DateFormatFunctions.entries();
            case COLLECTION -> CollectionFunctions.entries();
            case LAMBDA -> LambdaFunctions.entries();
            case JSON -> JsonFunctions.entries();
            case IP -> IpFunctions.entries();
            case CONVERSION -> ConversionFunctions.entries();
            case ENCODING -> EncodingFunctions.entries();
            case HASH -> HashFunctions.entries();
            case UNMAPPED -> UnmappedFunctions.entries();
        };
    }

    /** Whether it holds the aggregate and window functions, or scalar ones. */
    boolean aggregates() {
        return this == AGGREGATION || this == SPREAD || this == COLLECTING || this == WINDOW;
    }
}
