package dev.crossq.cli.host;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.engine.QueryException;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Stops the work in hand when a signal arrives, and closes what the run has opened however it ends. */
public final class Interrupts implements AutoCloseable {
    private final Deque<Runnable> cleanups = new ConcurrentLinkedDeque<>();
    private @Nullable Activity running;
    private boolean interrupted;
    private int busy;

    /** Cancels the running statement, and any that follows until {@link #reset}. */
    public void interrupt() {
        Activity activity;
        synchronized (this) {
            interrupted = true;
            activity = running;
            notifyAll();
        }
        if (activity != null) {
            activity.close();
        }
    }

    /** Ends the latest statement with this failure, and tells whether there has been one. */
    public boolean fail(QueryException failure) {
        Activity activity;
        synchronized (this) {
            activity = running;
        }
        if (activity != null) {
            activity.stop(new ClusterException(
                    ClusterException.Kind.FAILED, String.valueOf(failure.getMessage()), failure.getCause()));
        }
        return activity != null;
    }

    public synchronized void reset() {
        interrupted = false;
    }

    public synchronized boolean isInterrupted() {
        return interrupted;
    }

    /** Makes {@code activity} the one that an interrupt cancels. */
    public synchronized void watch(Activity activity) {
        if (interrupted) {
            throw Failures.cancelled();
        }
        running = activity;
    }

    /** Runs work that the process should wait for, once cancelled, before it exits. */
    public <T> T finishing(Supplier<T> work) {
        changeBusy(1);
        try {
            return work.get();
        } finally {
            changeBusy(-1);
        }
    }

    private synchronized void changeBusy(int change) {
        busy += change;
        notifyAll();
    }

    /** Whether all such work ended in time. */
    public synchronized boolean awaitFinished(Duration limit) {
        return await(() -> busy == 0, limit);
    }

    /** Whether the time passed with no interrupt. */
    public synchronized boolean sleep(Duration time) {
        return !await(() -> interrupted, time);
    }

    private boolean await(BooleanSupplier condition, Duration limit) {
        long start = System.nanoTime();
        try {
            for (long left = limit.toNanos();
                    left > 0 && !condition.getAsBoolean();
                    left = limit.toNanos() - (System.nanoTime() - start)) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            interrupted = true;
        }
        return condition.getAsBoolean();
    }

    /** Cleanups run once each, last first. */
    public void atEnd(Runnable cleanup) {
        cleanups.push(cleanup);
    }

    @Override
    public void close() {
        synchronized (cleanups) {
            for (Runnable cleanup = cleanups.poll(); cleanup != null; cleanup = cleanups.poll()) {
                cleanup.run();
            }
        }
    }
}
