package dev.crossq.ccs.follow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Tasks;
import dev.crossq.ccs.search.SearchScope;
import dev.crossq.ccs.search.Searches;
import dev.crossq.ccs.search.Target;
import dev.crossq.ccs.view.Searcher;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** Notes where each shard stands at the start, with one request for each shard number and not for each shard. */
final class Baseline {
    /** A write that is still under way is among a shard's latest. */
    private static final int UNSETTLED = 4096;

    private static final int MOST_SHARDS = 1024;

    private Baseline() {}

    /**
     * Takes the present documents of a target's indices as old.
     *
     * @param indices by the names that the target's connection knows
     * @param keepBacklog whether those documents are to be read too
     */
    static void take(Target target, Map<String, FollowedIndex> indices, boolean keepBacklog, Activity activity) {
        SearchScope scope = target.scope();
        ObjectNode body = Json.object().put("size", 0).put("track_total_hits", false);
        ObjectNode byIndex =
                Json.object("terms", Json.object().put("field", "_index").put("size", 2 * indices.size() + 100));
        body.putObject("aggs").set("indices", LastWrite.askIn(SeqNoStats.askIn(byIndex)));

        Map<FollowedShard, SeqNoStats> filled = new LinkedHashMap<>();
        int total = Searches.shards(Searches.send(scope, Searches.nothing(), activity));
        for (int number = 0, found = 0; found < total && number < MOST_SHARDS; number++) {
            JsonNode response = Searcher.onShard(target, number).search(body, activity);
            found += Searches.shards(response);
            for (JsonNode bucket : response.at("/aggregations/indices/buckets")) {
                FollowedIndex index = indices.get(bucket.path("key").asText());
                if (index != null) {
                    index.shard(number).last = LastWrite.of(bucket);
                    filled.put(index.shard(number), SeqNoStats.of(bucket));
                }
            }
        }
        int atOnce = scope.connection().concurrency();
        if (filled.size() < total) {
            Tasks.map(
                    List.copyOf(indices.values()),
                    atOnce,
                    (part, index) -> {
                        index.findShards(part);
                        return index;
                    },
                    activity);
        }
        Uuids.of(scope, activity)
                .forEach(
                        (name, uuid) -> Optional.ofNullable(indices.get(name)).ifPresent(index -> index.setUuid(uuid)));

        Predicate<SeqNoStats> isWhole = numbers -> numbers.min() == 0 && numbers.hasNoHoles();
        filled.forEach((shard, numbers) -> shard.startAfter(
                isWhole.test(numbers) ? numbers.max() : Math.max(-1, numbers.max() - UNSETTLED), keepBacklog));

        filled.forEach((shard, numbers) -> shard.accounted = isWhole.test(numbers) ? numbers : null);
        List<FollowedShard> unsettled = filled.keySet().stream()
                .filter(shard -> shard.accounted == null)
                .toList();
        if (keepBacklog) {
            unsettled.forEach(shard -> shard.index.touch());
        } else {
            Tasks.map(
                    unsettled,
                    atOnce,
                    (part, shard) -> {
                        shard.advance(
                                ShardRead.of(
                                        shard,
                                        shard.index.floor(),
                                        Objects.requireNonNull(filled.get(shard))
                                                .max(),
                                        Wanted.NOTHING,
                                        part),
                                part);
                        return shard;
                    },
                    activity);
        }
    }
}
