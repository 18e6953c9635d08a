package dev.crossq.ccs.search;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.document.Hit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Reads more shards than one snapshot should hold, a batch at a time. Sorted batches are merged from temporary files. */
final class BatchedScan implements HitStream {
    private static final int MERGED_PAGE = 1000;

    private final Pager pager;
    private final Iterator<Batch> batches;
    private final Activity activity;
    private final List<SpilledRun> runs = new ArrayList<>();
    private final PriorityQueue<Integer> merging;
    private @Nullable HitStream current;
    private long remaining;

    BatchedScan(Pager pager, List<Batch> batches, long limit, Activity activity) {
        this.pager = pager;
        this.batches = batches.iterator();
        this.activity = activity;
        remaining = limit;
        merging = new PriorityQueue<>(
                Comparator.<Integer, Hit>comparing(run -> runs.get(run).head(), pager.sorting::compare)
                        .thenComparing(run -> run));
    }

    @Override
    public @Nullable List<Hit> next() {
        List<Hit> hits = pager.request.sort().isEmpty() ? nextInTurn() : nextMerged();
        remaining -= hits == null ? 0 : hits.size();
        return hits;
    }

    private @Nullable List<Hit> nextInTurn() {
        while (true) {
            List<Hit> hits = current == null ? null : current.next();
            if (hits != null) {
                return hits;
            }
            if (current != null) {
                current.close();
                current = null;
            }
            if (remaining == 0 || !batches.hasNext()) {
                return null;
            }
            current = open(batches.next());
        }
    }

    private HitStream open(Batch batch) {
        long limit = pager.request.limit() == ScanRequest.ALL ? ScanRequest.ALL : remaining;
        try {
            SnapshotScan scan = SnapshotScan.open(pager, batch, limit, null, activity);
            scan.total().ifPresent(total -> activity.listener().progress(total, 0));
            return scan;
        } catch (SnapshotNotShared e) {
            return new BatchedScan(pager, batch.byCluster(), limit, activity);
        } catch (ClusterException e) {
            Outages.tolerate(batch.scope(), e, activity);
            return HitStream.of(List.of());
        }
    }

    private @Nullable List<Hit> nextMerged() {
        while (batches.hasNext()) {
            try (HitStream scan = open(batches.next())) {
                runs.add(SpilledRun.of(scan));
            }
            advance(runs.size() - 1);
        }
        List<Hit> hits = new ArrayList<>();
        while (hits.size() < Math.min(remaining, Math.min(MERGED_PAGE, pager.size.preferred())) && !merging.isEmpty()) {
            int run = merging.remove();
            hits.add(runs.get(run).head());
            advance(run);
        }
        return hits.isEmpty() ? null : hits;
    }

    private void advance(int run) {
        if (runs.get(run).advance()) {
            merging.add(run);
        }
    }

    @Override
    public void close() {
        if (current != null) {
            current.close();
        }
        runs.forEach(SpilledRun::close);
    }
}
