package dev.crossq.ccs.scan;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Tasks;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fetches pages on other threads, a bounded number ahead of their reader. */
final class Prefetcher<T> implements AutoCloseable {
    /** Gives pages, and then null. */
    interface Producer<T> {
        @Nullable
        T next();
    }

    private final Deque<T> pages = new ArrayDeque<>();
    private final Activity activity;
    private final Runnable whenFetched;
    private int sources;
    private @Nullable Throwable failure;

    /**
     * @param activity the sources' own, which is stopped when they are no longer needed
     * @param whenFetched run once they have all ended, well or not
     */
    Prefetcher(Activity activity, Runnable whenFetched) {
        this.activity = activity;
        this.whenFetched = whenFetched;
        activity.onStop(this::wake);
    }

    /** Starts a source. One that is running may add others. */
    synchronized void add(Producer<T> source) {
        sources++;
        Tasks.run(() -> drain(source));
    }

    /** Starts several sources, none of which counts as ended before all have started. */
    synchronized void addAll(List<? extends Producer<T>> several) {
        several.forEach(this::add);
    }

    private void drain(Producer<T> source) {
        try {
            for (T page = source.next(); page != null; page = source.next()) {
                offer(page);
            }
        } catch (RuntimeException | Error e) {
            fail(e);
            activity.close();
        } finally {
            if (ended()) {
                whenFetched.run();
            }
        }
    }

    private synchronized void offer(T page) {
        while (!pages.isEmpty()) {
            await();
        }
        pages.add(page);
        notifyAll();
    }

    private synchronized void fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
        }
    }

    private synchronized boolean ended() {
        notifyAll();
        return --sources == 0;
    }

    /** The next page of any source, or null when all have ended. */
    synchronized @Nullable T next() {
        while (failure == null && pages.isEmpty() && sources > 0) {
            await();
        }
        if (failure != null) {
            throw Tasks.rethrown(failure);
        }
        activity.checkRunning();
        notifyAll();
        return pages.poll();
    }

    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    private synchronized void await() {
        activity.checkRunning();
        try {
            wait();
        } catch (InterruptedException e) {
            throw activity.interrupted();
        }
    }

    private synchronized void wake() {
        notifyAll();
    }

    @Override
    public void close() {
        activity.close();
    }
}
