package dev.crossq.ccs.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Json;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Asks how many matching documents each index has. It needs only the right to search. It counts them all, since OpenSearch leaves
 * indices out under {@code terminate_after}.
 */
public final class IndexCounts {
    private static final int MOST_INDICES = 50_000;

    private IndexCounts() {}

    public static ObjectNode body(JsonNode query) {
        ObjectNode terms = Json.object().put("field", "_index").put("size", MOST_INDICES);
        return Searches.count(query).set("aggs", Json.object("indices", Json.object("terms", terms)));
    }

    /** The same, with {@code metric} computed in each index's bucket under the name {@code metric}. */
    public static ObjectNode body(JsonNode query, JsonNode metric) {
        ObjectNode body = body(query);
        body.withObject("/aggs/indices/aggs").set("metric", metric);
        return body;
    }

    /** The buckets by index. It fails if they leave out documents that the response counts. */
    public static Map<String, JsonNode> buckets(JsonNode response) {
        if (!addUp(response)) {
            throw new ClusterException(
                    ClusterException.Kind.FAILED, "the cluster counts more documents than it finds in its indices");
        }
        Map<String, JsonNode> buckets = new TreeMap<>();
        response.at("/aggregations/indices/buckets")
                .forEach(bucket -> buckets.put(bucket.path("key").asText(), bucket));
        return buckets;
    }

    public static Set<String> indices(JsonNode response) {
        return buckets(response).keySet();
    }

    /** A document with {@code _doc_count} counts several times in its bucket, so the buckets may have more. */
    public static boolean addUp(JsonNode response) {
        return response.at("/aggregations/indices/buckets")
                        .valueStream()
                        .mapToLong(bucket -> bucket.path("doc_count").asLong())
                        .sum()
                >= Searches.total(response);
    }
}
