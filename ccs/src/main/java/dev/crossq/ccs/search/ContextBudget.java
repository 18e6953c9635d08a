package dev.crossq.ccs.search;

import dev.crossq.ccs.Activity;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Makes snapshots on one connection take turns, so that together they stay within a node's 300 search contexts. */
final class ContextBudget {
    private static final int MOST_CONTEXTS = 2 * Batch.MOST_SHARDS;
    /** A snapshot that is not being read may be waiting for the very one that asks, so it holds nobody up. */
    private static final Duration STALLED = Duration.ofSeconds(30);

    private static final Duration POLL = Duration.ofMillis(20);
    private static final Map<PointInTime, Batch> HELD = new HashMap<>();

    private ContextBudget() {}

    static void acquire(PointInTime snapshot, Batch batch, Activity activity) {
        while (!tryAcquire(snapshot, batch)) {
            activity.pause(POLL);
        }
    }

    private static synchronized boolean tryAcquire(PointInTime snapshot, Batch batch) {
        int busy = HELD.entrySet().stream()
                .filter(held -> held.getValue()
                                .scope()
                                .connection()
                                .equals(batch.scope().connection())
                        && held.getKey().idle().compareTo(STALLED) < 0)
                .mapToInt(held -> held.getValue().shards())
                .sum();
        if (busy > 0 && busy + batch.shards() > MOST_CONTEXTS) {
            return false;
        }
        snapshot.touch();
        HELD.put(snapshot, batch);
        return true;
    }

    static synchronized void release(PointInTime snapshot) {
        HELD.remove(snapshot);
    }
}
