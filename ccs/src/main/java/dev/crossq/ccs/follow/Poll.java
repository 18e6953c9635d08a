package dev.crossq.ccs.follow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.http.Request;
import dev.crossq.ccs.search.SearchScope;
import dev.crossq.ccs.search.Searches;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One cheap question to a cluster: which of its indices have documents above their floors? Old documents are not
 * looked at, and a shard that has not changed answers from its cache.
 *
 * @param floors what it asked, by index
 * @param found by index, with those that it did not know of
 * @param trouble why some shards did not answer
 */
record Poll(
        Map<String, Long> floors,
        Map<String, SeqNoStats> found,
        @Nullable String trouble) {
    /** Each takes two of the 1,024 clauses that a query may have. */
    private static final int MOST_FLOORS = 400;

    /** {@code others} are indices that the patterns reach and the source leaves out. */
    static Poll of(SearchScope patterns, Map<String, Long> floors, Set<String> others, Activity activity) {
        Map<Long, List<String>> byFloor = floors.keySet().stream()
                .sorted()
                .collect(Collectors.groupingBy(floors::get, TreeMap::new, Collectors.toList()));
        List<JsonNode> clauses = new ArrayList<>();
        clauses.add(Queries.not(SearchScope.among(Stream.concat(floors.keySet().stream(), others.stream())
                .sorted()
                .toList())));
        byFloor.forEach((floor, names) ->
                clauses.add(Queries.all(List.of(SearchScope.among(names), ShardProgress.above(floor)))));

        Map<String, SeqNoStats> found = new HashMap<>();
        String trouble = null;
        for (int from = 0; from < clauses.size(); from += MOST_FLOORS) {
            ObjectNode body = Json.object(
                            "query", Queries.any(clauses.subList(from, Math.min(clauses.size(), from + MOST_FLOORS))))
                    .put("size", 0)
                    .put("track_total_hits", false);
            body.putObject("aggs")
                    .set(
                            "indices",
                            SeqNoStats.askIn(Json.object(
                                    "terms",
                                    Json.object().put("field", "_index").put("size", floors.size() + 100))));
            JsonNode response = patterns.connection()
                    .json(
                            Request.search(
                                    patterns.expression(),
                                    Map.of(
                                            "ignore_unavailable",
                                            "true",
                                            "allow_partial_search_results",
                                            "true",
                                            "preference",
                                            Searches.PREFERENCE),
                                    body),
                            activity);
            response.at("/aggregations/indices/buckets")
                    .forEach(bucket -> found.put(bucket.path("key").asText(), SeqNoStats.of(bucket)));
            trouble = trouble != null ? trouble : troubleIn(response);
        }
        return new Poll(floors, found, trouble);
    }

    private static @Nullable String troubleIn(JsonNode response) {
        int total = Searches.shards(response);
        int failed = total - response.at("/_shards/successful").asInt(total);
        if (response.at("/_clusters/skipped").asInt() > 0) {
            return "its cluster does not answer";
        }
        return failed > 0
                ? failed + " of its " + total + " shards do not answer"
                : response.path("timed_out").asBoolean() ? "its search timed out" : null;
    }
}
