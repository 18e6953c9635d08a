package dev.crossq.ccs.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import java.time.Duration;
import java.util.List;

/** Indices on one connection that a single request can search. No method passes off part of an answer as the whole. */
public interface Target {
    /** The index expression, for people. */
    String name();

    /** Its indices, as {@code _index} shows them. */
    List<String> indices();

    /** What {@code _index} shows for an index that this target's responses call {@code reported}. */
    String indexName(String reported);

    /** One search with no point in time, for counts and aggregations. */
    JsonNode search(ObjectNode body, Activity activity);

    /** Sends the first request of a scan, and returns once it is answered. */
    DocumentScan scan(ScanRequest request, Activity activity);

    /** The body of a scan's first request, for explaining it. */
    ObjectNode describe(ScanRequest request);

    /**
     * Pages through a {@code composite} aggregation under one point in time.
     *
     * @param body a search whose {@code aggs.groups} is the composite aggregation; its size is the most to ask for at
     *     once. Other aggregations go in the first request only.
     * @throws Divided if its indices need several points in time
     */
    BucketScan buckets(ObjectNode body, Duration keepAlive, Activity activity);
}
