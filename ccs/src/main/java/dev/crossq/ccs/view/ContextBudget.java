package dev.crossq.ccs.view;

import dev.crossq.ccs.Activity;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Makes snapshots on one connection take turns, so that together they stay within a node's 300 search contexts. */
final class ContextBudget {
    /** A snapshot takes a context on every shard, and a node allows 300; this leaves room for a second one. */
    static final int MOST_SHARDS = 140;

    private static final int MOST_CONTEXTS = 2 * MOST_SHARDS;
    /** A snapshot that is not being read may be waiting for the very one that asks, so it holds nobody up. */
    private static final Duration STALLED = Duration.ofSeconds(30);

    private static final Duration POLL = Duration.ofMillis(20);
    private static final Map<PointInTime, Integer> HELD = new HashMap<>();

    private ContextBudget() {}

    static void acquire(PointInTime snapshot, int shards, Activity activity) {
        while (!tryAcquire(snapshot, shards)) {
            activity.pause(POLL);
        }
    }

    private static synchronized boolean tryAcquire(PointInTime snapshot, int shards) {
        int busy = HELD.entrySet().stream()
                .filter(held -> held.getKey()
                                .scope()
                                .connection()
                                .equals(snapshot.scope().connection())
                        && held.getKey().idle().compareTo(STALLED) < 0)
                .mapToInt(Map.Entry::getValue)
                .sum();
        if (busy > 0 && busy + shards > MOST_CONTEXTS) {
            return false;
        }
        snapshot.touch();
        HELD.put(snapshot, shards);
        return true;
    }

    static synchronized void release(PointInTime snapshot) {
        HELD.remove(snapshot);
    }
}
