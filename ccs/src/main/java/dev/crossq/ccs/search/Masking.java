package dev.crossq.ccs.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Flavor;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.http.Connection;
import dev.crossq.ccs.http.Quirk;
import dev.crossq.ccs.http.ResponseException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds out whether OpenSearch's security plugin masks a field for this user. No query then finds its values, and the
 * values are hashed only after they were sorted or grouped. No API tells a user of that.
 */
public final class Masking {
    /** The indices and fields that have been seen to be unmasked, for as long as each connection lives. */
    private static final Map<Connection, Set<List<String>>> CLEARED = Collections.synchronizedMap(new WeakHashMap<>());

    private Masking() {}

    /** Roles apply only to someone who is known. */
    public static boolean isPossible(SearchScope scope) {
        return scope.connection().isAuthenticated() && scope.connection().likeliestFlavor() == Flavor.OPENSEARCH;
    }

    /** Takes one document's value from each index, and searches for it. A masked value does not find its document. */
    public static boolean hides(SearchScope scope, String field, boolean isText, Activity activity) {
        Set<List<String>> cleared = CLEARED.computeIfAbsent(scope.connection(), key -> ConcurrentHashMap.newKeySet());
        List<String> doubtful = scope.names().stream()
                .filter(index -> !cleared.contains(List.of(index, field)))
                .toList();
        if (doubtful.isEmpty()) {
            return false;
        }
        JsonNode samples;
        try {
            samples = Searches.send(scope, sampling(doubtful, field), activity).at("/aggregations/indices/buckets");
        } catch (ResponseException e) {
            if (Quirk.MASKED_NUMBER.explains(e)) {
                return true;
            }
            throw e;
        }
        List<String> sampled =
                samples.valueStream().map(bucket -> bucket.path("key").asText()).toList();
        if (isText && !sampled.isEmpty()) {
            ArrayNode ids = Json.array();
            ArrayNode values = Json.array();
            for (JsonNode bucket : samples) {
                JsonNode hit = bucket.at("/metric/hits/hits/0");
                ids.add(hit.path("_id").asText());
                values.add(hit.path("fields").path(field).path(0).asText());
            }
            JsonNode same =
                    Queries.all(List.of(Queries.leaf("ids", "values", ids), Queries.leaf("terms", field, values)));
            if (!IndexCounts.indices(Searches.send(scope, IndexCounts.body(same), activity))
                    .containsAll(sampled)) {
                return true;
            }
        }
        sampled.forEach(index -> cleared.add(List.of(index, field)));
        return false;
    }

    /** An index that gives no sample is not cleared, and is asked again by the next statement. */
    private static ObjectNode sampling(List<String> indices, String field) {
        ObjectNode hit = Json.object().put("size", 1).put("_source", false);
        hit.putArray("docvalue_fields").add(field);
        ObjectNode body = IndexCounts.body(
                Queries.all(List.of(SearchScope.among(indices), Queries.exists(field))), Json.object("top_hits", hit));
        body.withObjectProperty("aggs").set("values", Queries.onField("value_count", field));
        return body.put("terminate_after", 1).put("track_total_hits", false);
    }
}
