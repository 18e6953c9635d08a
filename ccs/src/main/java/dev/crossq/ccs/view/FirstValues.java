package dev.crossq.ccs.view;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.Tasks;
import dev.crossq.ccs.search.IndexCounts;
import dev.crossq.ccs.search.SearchScope;
import dev.crossq.ccs.search.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds where in each index a field's indexed values begin. A shard numbers its writes, and once it has indexed a value of a field
 * it indexes all later ones, so only earlier documents can hold a value from before the field was mapped.
 */
public final class FirstValues {
    private static final int MOST_SHARDS_OF_AN_INDEX = 32;

    private FirstValues() {}

    /**
     * Matches documents that were written after their shard's first indexed value. It stays true whatever is written later.
     *
     * @param withValue matches some documents that have an indexed value
     */
    public static JsonNode writtenAfter(Target target, JsonNode withValue, Activity activity) {
        SearchScope scope = target.scope();
        int most = scope.indices().stream()
                .mapToInt(SearchScope.Index::shards)
                .max()
                .orElse(0);
        if (most > MOST_SHARDS_OF_AN_INDEX || scope.reachesOthers()) {
            return Queries.NONE;
        }
        List<Map<String, JsonNode>> shards = Tasks.map(
                IntStream.range(0, most).boxed().toList(),
                shard -> IndexCounts.buckets(Searcher.onShard(target, shard)
                        .search(IndexCounts.body(withValue, Queries.onField("min", "_seq_no")), activity)),
                activity);
        Map<Long, List<String>> byBound = new TreeMap<>();
        for (SearchScope.Index index : scope.indices()) {
            List<JsonNode> firsts = shards.stream()
                    .limit(index.shards())
                    .map(shard -> shard.get(index.name()))
                    .filter(Objects::nonNull)
                    .toList();
            if (index.shards() > 0 && firsts.size() == index.shards()) {
                long bound = firsts.stream()
                        .mapToLong(bucket -> bucket.at("/metric/value").asLong())
                        .max()
                        .orElseThrow();
                // Rounding up to a power of two keeps the query short, however many indices there are.
                byBound.computeIfAbsent(Long.highestOneBit(bound) * 2, unused -> new ArrayList<>())
                        .add(index.name());
            }
        }
        return Queries.any(byBound.entrySet().stream()
                .map(alike -> Queries.all(List.of(
                        SearchScope.among(alike.getValue()),
                        Queries.leaf("range", "_seq_no", Json.object().put("gte", alike.getKey())))))
                .toList());
    }
}
