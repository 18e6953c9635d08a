package dev.crossq.ccs.scan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.http.ResponseException;
import dev.crossq.ccs.search.Searches;
import dev.crossq.ccs.view.BucketAudit;
import dev.crossq.ccs.view.Searcher;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pages through a terms aggregation by the hashes of its keys. A partition that does not fit a response is halved. Thread-safe. */
final class TermPartitions implements Prefetcher.Producer<JsonNode> {
    private static final int MOST_PARTITIONS = 1 << 20;

    /** How full a response is meant to be, which allows for a low estimate. */
    private static final double FILL = 0.6;

    private record Partition(int number, int of) {}

    private final Searcher searcher;
    private final ObjectNode body;
    private final List<BucketAudit.Key> keys;
    private final Activity activity;
    private final Queue<Partition> waiting = new ConcurrentLinkedQueue<>();

    private final AtomicInteger trips = new AtomicInteger();

    TermPartitions(Searcher searcher, ObjectNode body, double groups, List<BucketAudit.Key> keys, Activity activity) {
        this.searcher = searcher;
        this.body = body;
        this.keys = keys;
        this.activity = activity;
        int count = 2
                * (int) Math.ceil(
                        groups / (2 * FILL * body.at("/aggs/groups/terms/size").asInt()));
        IntStream.range(0, count).forEach(number -> waiting.add(new Partition(number, count)));
    }

    @Override
    public @Nullable JsonNode next() {
        for (Partition partition = waiting.poll(); partition != null; partition = waiting.poll()) {
            JsonNode buckets = fetch(partition);
            if (buckets != null) {
                return buckets;
            }
            waiting.add(new Partition(partition.number(), 2 * partition.of()));
            waiting.add(new Partition(partition.number() + partition.of(), 2 * partition.of()));
        }
        return null;
    }

    /** Null if it is too large. The keyless group comes with the first. */
    private @Nullable JsonNode fetch(Partition partition) {
        ObjectNode request = body.deepCopy().put("track_total_hits", false);
        request.withObject("/aggs/groups/terms/include")
                .put("partition", partition.number())
                .put("num_partitions", partition.of());
        if (partition.number() > 0) {
            request.withObjectProperty("aggs").retain("groups");
        }
        JsonNode answers;
        try {
            answers = searcher.search(searcher.scope(), request, activity, null).path("aggregations");
        } catch (ResponseException e) {
            // A lower limit on buckets is met by halving, however often; a tripped breaker must also be given time.
            Searches.relieve(
                    e,
                    e.causedBy("too_many_buckets_exception") && partition.of() < MOST_PARTITIONS
                            ? 0
                            : trips.getAndIncrement(),
                    activity);
            return null;
        }
        ArrayNode buckets =
                Json.array().addAll(answers.at("/groups/buckets").valueStream().toList());
        if (!new BucketAudit(keys).accept(buckets)) {
            throw BucketScan.outOfOrder(searcher.scope());
        } else if (answers.at("/groups/sum_other_doc_count").asLong() > 0 && partition.of() < MOST_PARTITIONS) {
            return null;
        }
        return answers.has("null") ? buckets.add(answers.get("null")) : buckets;
    }
}
