package dev.crossq.ccs;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The requests of one statement: their shared id, who hears of them, and how they are stopped. Thread-safe. */
public final class Activity implements AutoCloseable {
    private final String id = "crossq-"
            + Long.toHexString(java.util.concurrent.ThreadLocalRandom.current().nextLong());
    private final Listener listener;
    private final boolean allowPartial;
    private final Set<String> reported = ConcurrentHashMap.newKeySet();
    private final Set<Runnable> cancellations = ConcurrentHashMap.newKeySet();
    private volatile @Nullable ClusterException stopped;

    public Activity(Listener listener, boolean allowPartial) {
        this.listener = listener;
        this.allowPartial = allowPartial;
    }

    /** Sent as {@code X-Opaque-Id}. */
    public String id() {
        return id;
    }

    public Listener listener() {
        return listener;
    }

    public boolean allowsPartial() {
        return allowPartial;
    }

    public void warn(String message) {
        if (reported.add(message)) {
            listener.warning(message);
        }
    }

    /** Reports that part of the answer is missing, which is a failure unless partial answers are allowed. */
    public void incomplete(String message) {
        if (!allowPartial) {
            throw new ClusterException(ClusterException.Kind.FAILED, message);
        }
        if (reported.add(message)) {
            listener.partial(message);
        }
    }

    /** Runs {@code action} when the activity stops, or now if it has. The result withdraws it. */
    public Runnable onStop(Runnable action) {
        cancellations.add(action);
        if (stopped != null && cancellations.remove(action)) {
            action.run();
        }
        return () -> cancellations.remove(action);
    }

    /** Aborts whatever is in flight; from then on {@link #checkRunning} throws {@code reason}. */
    public void stop(ClusterException reason) {
        synchronized (this) {
            if (stopped == null) {
                stopped = reason;
            }
        }
        for (Runnable action : cancellations) {
            if (cancellations.remove(action)) {
                action.run();
            }
        }
    }

    public void checkRunning() {
        ClusterException reason = stopped;
        if (reason != null) {
            throw reason;
        }
    }

    @Override
    public void close() {
        stop(new ClusterException(ClusterException.Kind.CANCELLED, "cancelled"));
    }
}
