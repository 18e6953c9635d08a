package dev.crossq.ccs.http;

import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Json;
import java.util.regex.Pattern;

/**
 * What servers say only in the words of an error. Each row has the pattern that finds it in a response, and its comment
 * says who says so and how that is known. "Seen" means that a test meets it on a real server.
 */
public enum Quirk {
    /** Amazon's domains answer an API that they do not list with 401. OpenSearch-Dashboards issue 5707. */
    UNLISTED_API("Your request: '.*' is not allowed"),
    /** Amazon's domains throttle with 403 as well as 429. Their developer guide, under troubleshooting. */
    THROTTLED("(?i)throttl"),
    /** A search outlasted its {@code timeout}. Elasticsearch gives that the 504 of a passing fault. Seen on 8.19. */
    SEARCH_TIMED_OUT("search_timeout_exception|\"Time exceeded\""),
    /** A response outgrew the buffer between two nodes. Both products' {@code BytesStreamOutput}. */
    RESPONSE_TOO_LARGE("more than 2GB"),
    /** The cluster has {@code search.allow_expensive_queries} off. Seen on both products. */
    EXPENSIVE_QUERY("allow_expensive_queries"),
    /** The index keeps no {@code _source}, so that none can be filtered. Seen on both products. */
    SOURCE_DISABLED("_source\\W+(field )?is disabled"),
    /** OpenSearch's {@code fields} option respells an epoch with a fraction as 1.7E9, and cannot parse that. Seen. */
    RESPELT_EPOCH("failed to parse date field \\[-?\\d\\.\\d+E\\d+]"),
    /** Elasticsearch takes no query on {@code _doc_count}, and before 7.14 does not say that it is Elasticsearch. Seen. */
    DOC_COUNT_UNSEARCHABLE("\\[_doc_count]"),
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

    boolean isIn(String text) {
        return Pattern.compile(pattern).matcher(text).find();
    }
}
