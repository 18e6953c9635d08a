package dev.crossq.ccs.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.document.Hit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Reads a scope under one point in time, and checks what it read against the exact number of hits. */
final class SnapshotScan implements HitStream {
    private static final int MOST_RANGES = 4;
    private static final int FEW_SHARDS = 4;
    private static final int MOST_PARTS = 200;
    private static final int NEARBY_MILLIS = 20;
    private static final int LEAST_PAGES_IN_RANGE = 1;
    private static final int SURVEYED_PAGE = 300;
    /** Well within the 100 doc value fields that a request may have. */
    private static final int MOST_SURVEYED_READS = 30;

    private final Pager pager;
    private final PointInTime snapshot;
    private final Activity activity;
    private final Activity fetching;
    private final Prefetcher<List<Hit>> pages;
    private final long limit;
    private @Nullable List<Hit> first;
    private JsonNode aggregations = MissingNode.getInstance();
    private volatile OptionalLong total = OptionalLong.empty();
    private long given;

    private SnapshotScan(Pager pager, PointInTime snapshot, long limit, Activity activity) {
        this.pager = pager;
        this.snapshot = snapshot;
        this.limit = limit;
        this.activity = activity;
        fetching = activity.child();
        pages = new Prefetcher<>(fetching, pager.request.paging().resumable() ? () -> {} : snapshot::close);
    }

    static SnapshotScan open(
            Pager whole, Batch batch, long limit, @Nullable ObjectNode aggregations, Activity activity) {
        Pager pager = whole.over(batch.scope());
        int shards = batch.expectedShards(activity);
        SnapshotScan scan = new SnapshotScan(
                pager, PointInTime.open(batch, pager.request.paging().keepAlive(), activity), limit, activity);
        try {
            scan.begin(aggregations, shards);
            return scan;
        } catch (RuntimeException | Error e) {
            scan.close();
            throw e;
        }
    }

    static SnapshotScan resume(Pager pager, Position position, Activity activity) {
        ScanRequest request = pager.request;
        SnapshotScan scan = new SnapshotScan(
                pager,
                PointInTime.resume(
                        pager.scope, position.snapshot(), request.paging().keepAlive(), activity),
                request.limit(),
                activity);
        try {
            scan.carryOn(position);
            return scan;
        } catch (RuntimeException | Error e) {
            scan.detach();
            throw e;
        }
    }

    private void begin(@Nullable ObjectNode wanted, int shards) {
        ScanRequest request = pager.request;
        boolean readsAll = !request.stopsEarly() || request.paging().resumable();
        Survey survey = readsAll
                        && limit > SearchScope.DEFAULT_WINDOW
                        && request.reads().size() <= MOST_SURVEYED_READS
                ? new Survey(pager)
                : null;
        ObjectNode asked = wanted == null ? Json.object() : wanted.deepCopy();
        if (survey != null) {
            survey.addTo(asked);
        }
        ObjectNode extras = Json.object().put("track_total_hits", readsAll);
        if (!asked.isEmpty()) {
            extras.set("aggs", asked);
        }
        DocumentRange range = new DocumentRange(pager, snapshot, null, limit, fetching);
        // What the survey finds makes the other pages cheaper, so this one is kept short.
        Page page = range.fetch(
                extras, survey != null && request.paging().pageSize() == null ? SURVEYED_PAGE : Integer.MAX_VALUE);
        snapshot.checkCovers(shards, page.response(), activity);
        if (survey != null) {
            survey.apply(page.aggregations());
        }
        if (wanted != null && page.aggregations() instanceof ObjectNode answers) {
            aggregations = answers.retain(
                    wanted.propertyStream().map(Map.Entry::getKey).toList());
        }
        total = limited(page.total());
        first = range.advance(page);
        int ranges = range.isDone() ? 1 : rangeCount(Searches.shards(page.response()));
        long parts = Math.min(pager.scope.indices().size(), total.orElse(0) / pager.size.preferred());
        if (ranges > 1 && parts >= ranges && Searches.shards(page.response()) > FEW_SHARDS) {
            // Elasticsearch's own tiebreaker changes with the shards that a query reaches, so the parts start afresh.
            first = null;
            readByIndex((int) Math.min(parts, MOST_PARTS), ranges);
        } else if (ranges > 1) {
            long from = pager.sorting.documentNumber(page.hits().get(page.hits().size() - 1));
            pages.add(() -> split(range, from, ranges));
        } else {
            readOn(range);
        }
    }

    private void carryOn(Position position) {
        given = position.given();
        total = position.total();
        DocumentRange range = new DocumentRange(
                pager, snapshot, position.searchAfter(pager.sorting), limit - given + position.repeats(), fetching);
        Prefetcher.Source<List<Hit>> unseen = () -> {
            List<Hit> hits = range.next();
            return hits == null ? null : position.withoutSeen(hits);
        };
        first = unseen.next();
        pages.add(unseen);
    }

    /** Every shard that is asked collects a whole page, so over many shards each page asks only those of a few indices. */
    private void readByIndex(int parts, int readers) {
        Queue<DocumentRange> waiting = new ConcurrentLinkedQueue<>(pager.scope.byIndex(parts).stream()
                .map(part -> new DocumentRange(pager.over(part), snapshot, null, limit, fetching))
                .toList());
        Prefetcher.Source<List<Hit>> starter = () -> {
            for (int i = 0; i < readers; i++) {
                pages.add(inTurn(waiting));
            }
            return null;
        };
        pages.add(starter);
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

    /** A scan that may stop early is counted only if it gets to its end. */
    private void readOn(DocumentRange range) {
        pages.add(() -> {
            List<Hit> hits = range.next();
            if (hits == null && total.isEmpty()) {
                ObjectNode count = Json.object("query", pager.request.query())
                        .put("size", 0)
                        .put("track_total_hits", true);
                total = limited(Page.total(Searches.send(pager.scope, snapshot, count, fetching)));
            }
            return hits;
        });
    }

    private OptionalLong limited(OptionalLong matches) {
        return matches.isPresent() ? OptionalLong.of(Math.min(matches.getAsLong(), limit)) : matches;
    }

    private int rangeCount(int shards) {
        ScanRequest request = pager.request;
        boolean ordered = request.order() == ScanRequest.Order.STORED
                || (request.order() == ScanRequest.Order.STORED_IF_ONE_SHARD && shards == 1);
        if (ordered
                || !request.sort().isEmpty()
                || limit != ScanRequest.ALL
                || request.stopsEarly()
                || request.paging().resumable()) {
            return 1;
        }
        long byPages = total.orElse(0) / pager.size.preferred() / LEAST_PAGES_IN_RANGE;
        return (int)
                Math.min(byPages, Math.min(MOST_RANGES, pager.scope.connection().concurrency()));
    }

    /**
     * Divides the rest by document number. Unlike the API's slices, which hash every id for every page once they
     * outnumber an index's shards, this costs the cluster nothing.
     */
    private @Nullable List<Hit> split(DocumentRange range, long from, int most) {
        ObjectNode greatest = Json.object("query", pager.request.query())
                .put("size", 1)
                .put("track_total_hits", false)
                .put("stored_fields", "_none_");
        greatest.putArray("sort").addObject().put("_doc", "desc");
        long start = System.nanoTime();
        JsonNode response = Searches.send(pager.scope, snapshot, greatest, fetching);
        long travelMillis =
                (System.nanoTime() - start) / 1_000_000 - response.path("took").asLong();
        // More ranges than cores only help to hide the network's delay.
        int ranges = travelMillis > NEARBY_MILLIS
                ? most
                : Math.min(most, Math.max(2, Runtime.getRuntime().availableProcessors()));
        long last = response.at("/hits/hits/0/sort/0").asLong();
        long step = (last - from) / ranges;
        for (int i = ranges - 1; i > 0 && step > 0; i--) {
            pages.add(range.splitAt(from + i * step));
        }
        pages.add(range);
        return null;
    }

    OptionalLong total() {
        return total;
    }

    JsonNode aggregations() {
        return aggregations;
    }

    JsonNode save() {
        return snapshot.save();
    }

    @Override
    public @Nullable List<Hit> next() {
        List<Hit> hits;
        try {
            hits = first != null ? first : pages.next();
        } catch (ClusterException e) {
            Outages.tolerate(pager.scope, e, activity);
            return null;
        }
        first = null;
        if (hits != null) {
            given += hits.size();
        } else if (total.isPresent() && given != total.getAsLong()) {
            activity.incomplete("the cluster gave " + given + " documents of " + pager.scope.label() + " but counts "
                    + total.getAsLong());
        }
        return hits;
    }

    void detach() {
        pages.close();
        snapshot.detach();
    }

    @Override
    public void close() {
        pages.close();
        snapshot.close();
    }
}
