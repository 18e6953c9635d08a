package dev.crossq.ccs.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import java.util.Set;
import java.util.TreeSet;

/** Asks which indices have a matching document. It counts them all, since OpenSearch leaves indices out under {@code terminate_after}. */
public final class Census {
    private static final int MOST_INDICES = 50_000;

    private Census() {}

    public static ObjectNode body(JsonNode query) {
        ObjectNode body = Json.object("query", query).put("size", 0).put("track_total_hits", false);
        return body.set(
                "aggs",
                Json.object(
                        "indices",
                        Json.object(
                                "terms", Json.object().put("field", "_index").put("size", MOST_INDICES))));
    }

    public static Set<String> indices(JsonNode response) {
        Set<String> names = new TreeSet<>();
        response.at("/aggregations/indices/buckets")
                .forEach(bucket -> names.add(bucket.path("key").asText()));
        return names;
    }
}
