package dev.crossq.ccs.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Json;
import java.util.List;
import java.util.OptionalLong;

/** Chooses how to scan: one request if that will do, else one snapshot, else one for each batch of indices. */
final class Scans {
    private final ClusterTarget target;
    private final ScanRequest request;
    private final Pager pager;
    private final Activity activity;

    Scans(ClusterTarget target, ScanRequest request, Activity activity) {
        this.target = target;
        this.request = request;
        this.pager = new Pager(target.scope(), request);
        this.activity = activity;
    }

    static ObjectNode firstBody(SearchScope scope, ScanRequest request) {
        Pager pager = new Pager(scope, request);
        int size = firstSize(pager);
        return scope.restrict(pager.body(size, extras(pager, size)));
    }

    private static int firstSize(Pager pager) {
        long limit = pager.request.limit();
        boolean fits = limit <= (pager.request.stopsEarly() ? pager.size.preferred() : pager.size.largest());
        return fits ? (int) limit : pager.size.preferred();
    }

    private static ObjectNode extras(Pager pager, int size) {
        ObjectNode extras = Json.object();
        if (size < pager.request.limit()) {
            extras.put("track_total_hits", Math.min(pager.size.window(), SearchScope.DEFAULT_WINDOW) + 1);
        }
        return pager.request.aggregations() == null ? extras : extras.set("aggs", pager.request.aggregations());
    }

    DocumentScan start() {
        JsonNode saved = request.paging().resumeFrom();
        if (saved != null) {
            Position position = Position.of(saved);
            if (!position.snapshot().isMissingNode()) {
                // Each needs a position of its own: the scan crosses off ties on another thread while the rows move on.
                return rows(
                        SnapshotScan.resume(pager, Position.of(saved), activity), MissingNode.getInstance(), position);
            }
            if (position.isAtEnd()) {
                return rows(HitStream.of(List.of()), MissingNode.getInstance(), position);
            }
        }
        try {
            return afresh();
        } catch (ClusterException e) {
            Outages.tolerate(target.scope(), e, activity);
            return rows(HitStream.of(List.of()), MissingNode.getInstance(), start(OptionalLong.of(0)));
        }
    }

    private DocumentScan afresh() {
        Page page = alone(firstSize(pager));
        long needed = Math.min(request.limit(), page.total().orElse(Long.MAX_VALUE));
        if (!isWhole(page) && needed <= pager.size.preferred() && !request.stopsEarly()) {
            page = alone((int) needed);
        }
        if (isWhole(page)) {
            return whole(page);
        }
        try {
            return inPages(Searches.shards(page.response()), page.aggregations());
        } catch (NoPointInTime e) {
            if (needed <= pager.size.window() && !request.paging().resumable()) {
                page = pager.fetch(null, (int) needed, (int) needed, extras(pager, (int) needed), activity);
                if (isWhole(page)) {
                    return whole(page);
                }
            }
            throw e;
        }
    }

    private Page alone(int size) {
        return pager.fetch(null, size, 0, extras(pager, size), activity);
    }

    private boolean isWhole(Page page) {
        return !page.more()
                || page.hits().size() >= Math.min(request.limit(), page.total().orElse(Long.MAX_VALUE));
    }

    private DocumentScan whole(Page page) {
        return rows(
                HitStream.of(page.hits()),
                page.aggregations(),
                start(OptionalLong.of(page.hits().size())));
    }

    private DocumentScan inPages(int shards, JsonNode aggregations) {
        List<Batch> batches = request.paging().resumable()
                ? List.of(target.oneBatch(request.query(), shards, activity))
                : target.batches(request.query(), shards, activity);

        if (batches.size() == 1) {
            Batch batch = batches.get(0);
            try {
                SnapshotScan scan = SnapshotScan.open(pager, batch, request.limit(), request.aggregations(), activity);
                return rows(scan, scan.aggregations(), start(scan.total()));
            } catch (SnapshotNotShared e) {
                if (request.paging().resumable()) {
                    throw e;
                }
                batches = batch.byCluster();
            }
        }
        return rows(
                new BatchedScan(pager, batches, request.limit(), activity), aggregations, start(OptionalLong.empty()));
    }

    private static Position start(OptionalLong total) {
        return new Position(MissingNode.getInstance(), total);
    }

    private DocumentScan rows(HitStream stream, JsonNode aggregations, Position position) {
        return new PagedRows(stream, request.paging(), aggregations, position, activity);
    }
}
