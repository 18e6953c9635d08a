package dev.crossq.ccs.follow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.http.Request;
import dev.crossq.ccs.search.SearchScope;
import dev.crossq.ccs.search.Searches;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One cheap question to a cluster: which documents does each index have? An index that is being written to counts only
 * those above its floor. The shards of all the others answer from their caches.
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

    private static final int MOST_INDICES = 50_000;

    /** Keeps a list of names from being empty, which would be rewritten in another way. */
    private static final String NO_INDEX = "crossq-no-such-index";

    /** {@code others} are indices that the patterns reach and the source leaves out. */
    static Poll of(SearchScope patterns, Map<String, Long> floors, Set<String> others, Activity activity) {
        List<String> busy = floors.keySet().stream()
                .filter(name -> floors.getOrDefault(name, -1L) >= 0)
                .sorted()
                .toList();
        // On the shard of a quiet index the query is rewritten to one that is always the same, and so stays cached.
        JsonNode quiet = Queries.not(SearchScope.among(Stream.of(List.of(NO_INDEX), busy, others)
                .flatMap(Collection::stream)
                .toList()));
        Map<String, SeqNoStats> found = new HashMap<>();
        String trouble = null;
        for (int from = 0; from == 0 || from < busy.size(); from += MOST_FLOORS) {
            List<String> some = busy.subList(from, Math.min(busy.size(), from + MOST_FLOORS));
            JsonNode aboveFloors = Queries.and(
                    SearchScope.among(
                            Stream.concat(Stream.of(NO_INDEX), some.stream()).toList()),
                    Queries.any(some.stream()
                            .map(name -> Queries.all(List.of(
                                    SearchScope.among(List.of(name)),
                                    ShardProgress.above(Objects.requireNonNull(floors.get(name))))))
                            .toList()));
            ObjectNode body = Json.object("query", from == 0 ? Queries.any(List.of(quiet, aboveFloors)) : aboveFloors)
                    .put("size", 0)
                    .put("track_total_hits", false);
            body.putObject("aggs")
                    .set(
                            "indices",
                            SeqNoStats.askIn(Json.object(
                                    "terms",
                                    Json.object().put("field", "_index").put("size", MOST_INDICES))));
            JsonNode response = patterns.connection()
                    .json(
                            Request.search(
                                    patterns.expression(),
                                    Map.of(
                                            "request_cache",
                                            "true",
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
