package dev.crossq.ccs.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.document.Hit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** Divides a scan whose order does not matter among several readers of its snapshot. */
final class ParallelReading {
    private static final int MOST_READERS = 4;
    private static final int FEW_SHARDS = 4;
    private static final int MOST_PARTS = 200;
    private static final int NEARBY_MILLIS = 20;

    private final Pager pager;
    private final PointInTime snapshot;
    private final Prefetcher<List<Hit>> pages;
    private final Activity activity;
    private final int shards;
    private final long pageCount;
    private final int readers;

    /** @param total how many hits the scan has, or 0 if that is unknown */
    ParallelReading(
            Pager pager, PointInTime snapshot, Prefetcher<List<Hit>> pages, int shards, long total, Activity activity) {
        this.pager = pager;
        this.snapshot = snapshot;
        this.pages = pages;
        this.activity = activity;
        this.shards = shards;
        pageCount = total / pager.size.preferred();
        readers = (int) Math.min(
                pageCount, Math.min(MOST_READERS, pager.scope.connection().concurrency()));
    }

    boolean helps() {
        ScanRequest request = pager.request;
        boolean ordered = !request.sort().isEmpty()
                || request.order() == ScanRequest.Order.STORED
                || (request.order() == ScanRequest.Order.STORED_IF_ONE_SHARD && shards == 1);
        return readers > 1
                && !ordered
                && request.limit() == ScanRequest.ALL
                && !request.stopsEarly()
                && !request.paging().resumable();
    }

    /** Every shard that is asked collects a whole page, so over many shards each page should ask only those of a few indices. */
    boolean suitsIndices() {
        return shards > FEW_SHARDS && pager.scope.indices().size() >= readers;
    }

    /** Reads the whole scope, from its first hit. */
    void byIndex() {
        int parts = (int) Math.min(Math.min(pager.scope.indices().size(), pageCount), MOST_PARTS);
        Queue<DocumentRange> waiting = new ConcurrentLinkedQueue<>(pager.scope.byIndex(parts).stream()
                .map(part -> new DocumentRange(pager.over(part), snapshot, null, ScanRequest.ALL, activity))
                .toList());
        pages.addAll(Stream.generate(() -> inTurn(waiting)).limit(readers).toList());
    }

    private static Prefetcher.Source<List<Hit>> inTurn(Queue<DocumentRange> waiting) {
        Deque<DocumentRange> current = new ArrayDeque<>();
        return () -> {
            for (DocumentRange range = current.isEmpty() ? waiting.poll() : current.pop();
                    range != null;
                    range = waiting.poll()) {
                List<Hit> hits = range.next();
                if (hits != null) {
                    current.push(range);
                    return hits;
                }
            }
            return null;
        };
    }

    /**
     * Reads the rest of a range, which has come to the document number {@code from}. Unlike the API's slices, which hash every id for every page once they
     * outnumber an index's shards, dividing it by number costs the cluster nothing.
     */
    void byDocumentNumber(DocumentRange range, long from) {
        pages.add(() -> {
            pages.addAll(split(range, from));
            return null;
        });
    }

    private List<DocumentRange> split(DocumentRange range, long from) {
        ObjectNode greatest = Json.object("query", pager.request.query())
                .put("size", 1)
                .put("track_total_hits", false)
                .put("stored_fields", "_none_");
        greatest.putArray("sort").addObject().put("_doc", "desc");
        long start = System.nanoTime();
        JsonNode response = Searches.send(pager.scope, snapshot, greatest, activity);
        long travelMillis =
                (System.nanoTime() - start) / 1_000_000 - response.path("took").asLong();
        // More ranges than cores only help to hide the network's delay.
        int count = travelMillis > NEARBY_MILLIS
                ? readers
                : Math.min(readers, Math.max(2, Runtime.getRuntime().availableProcessors()));
        long step = (response.at("/hits/hits/0/sort/0").asLong() - from) / count;
        List<DocumentRange> ranges = new ArrayList<>(List.of(range));
        for (int i = count - 1; i > 0 && step > 0; i--) {
            ranges.add(range.splitAt(from + i * step));
        }
        return ranges;
    }
}
