package dev.crossq.ccs.http;

import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Json;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What servers say only in the words of an error. Each row has the pattern that finds it in a response, and its comment
 * says who says so and how that is known. "Seen" means that a test meets it on a real server.
 */
public enum Quirk {
    /** Amazon's domains answer an API that they do not list with 401. OpenSearch-Dashboards issue 5707. */
    UNLISTED_API("Your request: '.*' is not allowed"),
    /** The refusal of a wrong method lists the right ones, which shows whose API a path is. Seen on both products. */
    WRONG_METHOD("Incorrect HTTP method.*allowed: (.*)"),
    /** OpenSearch's security plugin names the action and the user. Seen on 2.19. */
    NO_PERMISSIONS("no permissions for \\[(?<action>.+?)] and User \\[name=(?<user>[^,]*)"),
    /** So does Elasticsearch. Seen on 8.19. */
    UNAUTHORIZED("action \\[(?<action>.+?)] .*?is unauthorized for .*?(?:user|account) \\[(?<user>[^]]*)"),
    /** It goes on to list the privileges that would do. Seen on 8.19. */
    GRANTING_PRIVILEGES("granted by the (\\w+) privileges \\[([^]]*)]"),
    /** Amazon's domains throttle with 403 as well as 429. Their developer guide, under troubleshooting. */
    THROTTLED("(?i)throttl"),
    /** A search outlasted its {@code timeout}. Elasticsearch gives that the 504 of a passing fault. Seen on 8.19. */
    SEARCH_TIMED_OUT("search_timeout_exception|\"Time exceeded\""),
    /** A response outgrew the buffer between two nodes. Both products' {@code BytesStreamOutput}. */
    RESPONSE_TOO_LARGE("more than 2GB"),
    /** The cluster has {@code search.allow_expensive_queries} off. Seen on both products. */
    EXPENSIVE_QUERY("allow_expensive_queries"),
    /** An index's {@code max_result_window}. Seen on both products. */
    RESULT_WINDOW("Result window is too large.*?\\[(\\d{1,9})]"),
    /** An index's {@code max_inner_result_window}. Seen on both products. */
    INNER_RESULT_WINDOW("Top hits result window is too large.*?less than or equal to: \\[(\\d{1,9})]"),
    /** An index's {@code max_terms_count}. Seen on both products. */
    TERMS_COUNT("Terms Query request has exceeded the allowed maximum of \\[(\\d{1,9})]"),
    /** An index's {@code max_regex_length}. Seen on both products. */
    REGEX_LENGTH("Regexp Query request has exceeded the allowed maximum of \\[(\\d{1,9})]"),
    /** An index's {@code max_docvalue_fields_search}. Seen on both products. */
    DOC_VALUE_FIELDS("too many docvalue_fields"),
    /** The index keeps no {@code _source}, so that none can be filtered. Seen on both products. */
    SOURCE_DISABLED("_source\\W+(field )?is disabled"),
    /** OpenSearch's {@code fields} option respells an epoch with a fraction as 1.7E9, and cannot parse that. Seen. */
    RESPELT_EPOCH("failed to parse date field \\[-?\\d\\.\\d+E\\d+]"),
    /** Elasticsearch takes no query on {@code _doc_count}, and before 7.14 does not say that it is Elasticsearch. Seen. */
    DOC_COUNT_UNSEARCHABLE("\\[_doc_count]"),
    /** OpenSearch's security plugin withholds the doc values of a number that it masks. Seen on 2.19. */
    MASKED_NUMBER("unexpected docvalues type"),
    /** A query has more clauses, once expanded, than {@code max_clause_count} allows. Seen on both products. */
    CLAUSE_COUNT("maxClauseCount|field expansion"),
    /** An index limits its slices, or Elasticsearch before 7.15 takes none under a point in time. Seen. */
    SLICES_REFUSED("slice"),
    /** OpenSearch's way of saying that it skipped every remote of a point in time. Seen. */
    EMPTY_POINT_IN_TIME("invalid id: \\[null]"),
    /** OpenSearch searches every shard of a remote index, and trips over those that an alias's routing left out. Seen. */
    ROUTED_REMOTE_ALIAS("SearchContextIdForNode");

    private final String pattern;

    Quirk(String pattern) {
        this.pattern = pattern;
    }

    /** Whether a failure is a response that shows it. */
    public boolean explains(ClusterException failure) {
        return failure instanceof ResponseException response && isIn(Json.text(response.body()));
    }

    /** The limit that a failure names, for the rows that are about one. */
    public OptionalInt limitIn(ClusterException failure) {
        Matcher found = matcher(failure instanceof ResponseException response ? Json.text(response.body()) : "");
        return found.find() ? OptionalInt.of(Integer.parseInt(found.group(1))) : OptionalInt.empty();
    }

    /** Whether a cluster has turned down a search for a limit that another search can keep to. */
    public static boolean isOverALimit(ClusterException failure) {
        return Stream.of(
                        EXPENSIVE_QUERY,
                        RESULT_WINDOW,
                        INNER_RESULT_WINDOW,
                        TERMS_COUNT,
                        REGEX_LENGTH,
                        DOC_VALUE_FIELDS,
                        CLAUSE_COUNT)
                .anyMatch(quirk -> quirk.explains(failure));
    }

    boolean isIn(String text) {
        return matcher(text).find();
    }

    Matcher matcher(String text) {
        return Pattern.compile(pattern).matcher(text);
    }
}
