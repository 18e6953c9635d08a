package dev.crossq.ccs.follow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.document.Hit;
import dev.crossq.ccs.scan.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One look at a shard: the documents that are wanted, and the numbers that are dealt with once those are handed on.
 *
 * <p>Two requests may reach different copies of the shard. So a number counts as dealt with only if the response that
 * shows it also has its document among the hits, or shows that the document is not wanted.
 *
 * @param dealtWith runs of numbers, each with no holes
 * @param through no document up to this number is left
 * @param visible all the documents above the index's floor, wanted or not
 * @param formerLast the document that now has the number of the shard's former last write
 */
record ShardRead(
        List<Hit> hits,
        List<SeqNoStats> dealtWith,
        long through,
        SeqNoStats visible,
        @Nullable LastWrite last,
        @Nullable LastWrite formerLast) {
    /** Numbers are summed up in blocks, and listed one by one only where a block has holes. */
    private static final int BLOCK = 1024;

    private static final int MOST_BLOCKS = 256;
    private static final int MOST_LISTED_BLOCKS = 8;

    /** Reads no number above {@code limit}. */
    static ShardRead of(FollowedShard shard, long floor, long limit, Wanted wanted, Activity activity) {
        long end = Math.min(limit, shard.progress.highest() + (long) BLOCK * MOST_BLOCKS);
        JsonNode pending = shard.progress.pending(end);
        JsonNode matching = shard.index.restricted(wanted.query());
        ObjectNode aggregations = Json.object();
        aggregations.set(
                "pending",
                Json.object("filter", pending).set("aggs", Json.object("blocks", SeqNoStats.askIn(histogram(BLOCK)))));
        aggregations.set(
                "visible",
                LastWrite.askIn(SeqNoStats.askIn(Json.object("filter", shard.index.restricted(Queries.ALL)))));
        if (shard.last != null) {
            aggregations.set(
                    "former",
                    LastWrite.askIn(
                            Json.object("filter", ShardProgress.between(shard.last.seqNo(), shard.last.seqNo()))));
        }
        Page page = shard.page(
                wanted, Queries.all(List.of(pending, matching)), ShardProgress.above(floor), aggregations, activity);
        SeqNoStats visible = SeqNoStats.of(page.aggregations().path("visible"));

        NavigableSet<Long> hitNumbers =
                page.hits().stream().map(ShardRead::number).collect(Collectors.toCollection(TreeSet::new));
        long through = page.more() ? hitNumbers.last() : end;
        List<SeqNoStats> dealtWith = new ArrayList<>();
        List<JsonNode> unlisted = new ArrayList<>();
        long top = visible.max();
        for (JsonNode bucket : page.aggregations().at("/pending/blocks/buckets")) {
            SeqNoStats block = SeqNoStats.of(bucket);
            top = Math.max(top, block.max());
            if (block.min() > through || unlisted.size() == MOST_LISTED_BLOCKS) {
                through = Math.min(through, block.min() - 1);
            } else if (block.hasNoHoles()) {
                dealtWith.add(SeqNoStats.ofAll(block.min(), Math.min(block.max(), through)));
            } else {
                Set<Long> found = hitNumbers.subSet(block.min(), true, block.max(), true);
                found.forEach(number -> dealtWith.add(SeqNoStats.ofAll(number, number)));
                if (found.size() < block.count()) {
                    unlisted.add(ShardProgress.between(block.min(), Math.min(block.max(), through)));
                }
            }
        }
        if (!unlisted.isEmpty()) {
            dealtWith.addAll(numbers(
                    shard, Queries.all(List.of(pending, Queries.any(unlisted), Queries.not(matching))), activity));
        }
        long reached = Math.min(through, top);
        return new ShardRead(
                page.hits().stream().filter(hit -> number(hit) <= reached).toList(),
                dealtWith,
                reached,
                visible,
                LastWrite.of(page.aggregations().path("visible")),
                LastWrite.of(page.aggregations().path("former")));
    }

    private static List<SeqNoStats> numbers(FollowedShard shard, JsonNode query, Activity activity) {
        ObjectNode body = Json.object("query", query).put("size", 0);
        body.putObject("aggs").set("each", histogram(1));
        return shard.search(body, activity)
                .at("/aggregations/each/buckets")
                .valueStream()
                .map(bucket -> SeqNoStats.ofAll(
                        bucket.path("key").asLong(), bucket.path("key").asLong()))
                .toList();
    }

    private static ObjectNode histogram(int interval) {
        return Json.object(
                "histogram",
                Json.object()
                        .put("field", ShardProgress.SEQ_NO)
                        .put("interval", interval)
                        .put("min_doc_count", 1));
    }

    static long number(Hit hit) {
        return ((Number) Objects.requireNonNull(hit.sort().get(0))).longValue();
    }

    /** Whether it got to the end of what the shard showed. */
    boolean isComplete() {
        return through >= visible.max();
    }
}
