package dev.crossq.ccs.scan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.document.Hit;
import dev.crossq.ccs.http.Quirk;
import dev.crossq.ccs.http.ResponseException;
import dev.crossq.ccs.search.SearchScope;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Divides a scan whose order does not matter among several readers of its snapshot.
 *
 * <p>Every shard that is asked collects a whole page, so the parts are first of all sets of shards: a few indices, or a
 * slice. Where that gives fewer parts than readers, each is cut into stretches of document numbers.
 */
final class ParallelReading {
    private static final int MOST_READERS = 4;
    private static final int FEW_SHARDS = 4;
    private static final int MOST_PARTS = 200;
    private static final int NEARBY_MILLIS = 20;

    private final Pager pager;
    private final Activity activity;
    private final int shards;
    private final int mostParts;
    private final int mostReaders;

    /** @param total how many hits the scan has, or 0 if that is unknown */
    ParallelReading(Pager pager, int shards, long total, Activity activity) {
        this.pager = pager;
        this.activity = activity;
        // A shared snapshot may have more shards than this scan reads.
        this.shards = pager.scope.reachesOthers()
                ? pager.scope.estimateShards(
                        pager.scope.indices(), pager.scope.indices().size())
                : shards;
        mostParts = (int) Math.min(MOST_PARTS, total / pager.size.preferred());
        mostReaders = Math.min(
                mostParts, Math.min(MOST_READERS, pager.scope.connection().concurrency()));
    }

    boolean helps() {
        ScanRequest request = pager.request;
        boolean ordered = !request.sort().isEmpty()
                || request.order() == ScanRequest.Order.STORED
                || (request.order() == ScanRequest.Order.STORED_IF_ONE_SHARD && shards == 1);
        return mostReaders > 1
                && !ordered
                && request.limit() == ScanRequest.ALL
                && !request.stopsEarly()
                && !request.paging().resumable();
    }

    /**
     * Sources that between them give every hit, from the first on.
     *
     * @param sample any hit of the scan
     */
    List<Prefetcher.Producer<List<Hit>>> readers(Hit sample) {
        List<Pager> parts = parts();
        long start = System.nanoTime();
        JsonNode highest;
        try {
            highest = highestNumbered(parts.get(0));
        } catch (ResponseException e) {
            if (!Quirk.SLICES_REFUSED.explains(e)) {
                throw e;
            }

            parts = List.of(pager);
            highest = highestNumbered(pager);
        }
        long travelMillis =
                (System.nanoTime() - start) / 1_000_000 - highest.path("took").asLong();
        // More readers than cores only help to hide the network's delay.
        int readers = travelMillis > NEARBY_MILLIS
                ? mostReaders
                : Math.min(mostReaders, Math.max(2, Runtime.getRuntime().availableProcessors()));
        int stretches = (readers + parts.size() - 1) / parts.size();
        long length = highest.at("/hits/hits/0/sort/0").asLong() / stretches + 1;
        Queue<Function<PageSize, DocumentRange>> waiting = new ConcurrentLinkedQueue<>();
        for (Pager part : parts) {
            for (int i = 0; i < stretches; i++) {
                List<@Nullable Object> after = i == 0 ? null : pager.sorting.from(sample.sort(), i * length);
                long end = i == stretches - 1 ? Long.MAX_VALUE : (i + 1) * length;
                waiting.add(size ->
                        new DocumentRange(part.sizedBy(size), after, ScanRequest.ALL, activity).before(end, shards));
            }
        }
        return Stream.generate(() -> inTurn(waiting, pager.size.fork()))
                .limit(readers)
                .toList();
    }

    /** Slices never outnumber an index's shards, since they would then hash every id for every page. */
    private List<Pager> parts() {
        List<SearchScope.Index> indices = pager.scope.indices();
        if (shards > FEW_SHARDS && indices.size() >= mostReaders) {
            return pager.scope.byIndex(Math.min(indices.size(), mostParts)).stream()
                    .map(pager::over)
                    .toList();
        }
        // Slices divide all of a snapshot's shards.
        int slices = pager.scope.reachesOthers()
                ? 0
                : Math.min(
                        mostParts,
                        indices.size() == 1
                                ? shards
                                : indices.stream()
                                        .mapToInt(SearchScope.Index::shards)
                                        .min()
                                        .orElse(0));
        return slices < 2
                ? List.of(pager)
                : IntStream.range(0, slices)
                        .mapToObj(id -> pager.slice(id, slices, shards))
                        .toList();
    }

    private JsonNode highestNumbered(Pager part) {
        ObjectNode body = Json.object("query", pager.query())
                .put("size", 1)
                .put("track_total_hits", false)
                .put("stored_fields", "_none_");
        body.putArray("sort").addObject().put("_doc", "desc");
        return part.searcher.search(part.scope, part.sliced(body), activity, null);
    }

    private static Prefetcher.Producer<List<Hit>> inTurn(
            Queue<Function<PageSize, DocumentRange>> waiting, PageSize size) {
        Supplier<@Nullable DocumentRange> another = () -> {
            Function<PageSize, DocumentRange> next = waiting.poll();
            return next == null ? null : next.apply(size);
        };
        Deque<DocumentRange> current = new ArrayDeque<>();
        return () -> {
            for (DocumentRange range = current.isEmpty() ? another.get() : current.pop();
                    range != null;
                    range = another.get()) {
                List<Hit> hits = range.next();
                if (hits != null) {
                    current.push(range);
                    return hits;
                }
            }
            return null;
        };
    }
}
