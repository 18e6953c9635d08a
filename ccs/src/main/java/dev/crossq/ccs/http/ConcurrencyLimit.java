package dev.crossq.ccs.http;

import dev.crossq.ccs.Activity;

/** Bounds the requests in flight. The bound halves when the cluster pushes back, and creeps up again while it does not. */
final class ConcurrencyLimit {
    private static final int SUCCESSES_PER_STEP = 20;

    private final int most;
    private int limit;
    private int inFlight;
    private int successes;

    ConcurrencyLimit(int most) {
        this.most = Math.max(1, most);
        this.limit = this.most;
    }

    synchronized int current() {
        return limit;
    }

    /** Waits for a turn, which comes because every request has a time limit. Gives the bound that was in force. */
    int acquire(Activity activity) {
        Runnable withdraw = activity.onStop(this::wake);
        try {
            synchronized (this) {
                for (activity.checkRunning(); inFlight >= limit; activity.checkRunning()) {
                    wait();
                }
                inFlight++;
                return limit;
            }
        } catch (InterruptedException e) {
            throw activity.interrupted();
        } finally {
            withdraw.run();
        }
    }

    synchronized void release() {
        inFlight--;
        notifyAll();
    }

    synchronized void succeeded() {
        if (++successes >= SUCCESSES_PER_STEP && limit < most) {
            limit++;
            successes = 0;
        }
    }

    /** Requests that were sent under one bound halve it once between them. */
    synchronized void pushedBack(int sentUnder) {
        limit = Math.min(limit, Math.max(1, sentUnder / 2));
        successes = 0;
    }

    private synchronized void wake() {
        notifyAll();
    }
}
