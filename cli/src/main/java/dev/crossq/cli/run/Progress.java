package dev.crossq.cli.run;

import dev.crossq.ccs.Tasks;
import dev.crossq.cli.host.Display;
import dev.crossq.cli.host.Messages;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;

/** A status line for a statement that takes a while: a bar, the rate and the time left. */
final class Progress implements AutoCloseable {
    private static final long QUIET_MILLIS = 600;
    private static final long TICK_MILLIS = 200;
    private static final int BAR = 16;

    private final Messages messages;
    private final LongAdder expected = new LongAdder();
    private final LongAdder read = new LongAdder();
    private final long start = System.nanoTime();
    private volatile String purpose = "";
    private boolean closed;

    Progress(Messages messages) {
        this.messages = messages;
        if (messages.showsStatus()) {
            Tasks.daemons("crossq-progress").newThread(this::tick).start();
        }
    }

    void add(long moreExpected, long moreRead) {
        expected.add(moreExpected);
        read.add(moreRead);
    }

    void checking(List<String> fields) {
        purpose = "; checking " + String.join(", ", fields)
                + " for values that the index hides (--trust-index skips this)";
    }

    Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    long documents() {
        return read.sum();
    }

    private synchronized void tick() {
        try {
            while (!closed) {
                if (elapsed().toMillis() >= QUIET_MILLIS) {
                    messages.status(line(expected.sum(), read.sum(), elapsed()) + purpose);
                }
                wait(TICK_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    static String line(long expected, long read, Duration elapsed) {
        if (read == 0) {
            return "running, " + Display.duration(elapsed);
        }
        double rate = read * 1000.0 / Math.max(1, elapsed.toMillis());
        if (read >= expected) {
            return "read " + Display.count(read, "document") + ", " + Display.duration(elapsed);
        }
        int filled = (int) (BAR * read / expected);
        return String.format(
                Locale.ROOT,
                "%s%s %d%% of %,d, %,.0f/s, %s left",
                "█".repeat(filled),
                "░".repeat(BAR - filled),
                100 * read / expected,
                expected,
                rate,
                Display.duration(Duration.ofSeconds((long) Math.ceil((expected - read) / rate))));
    }

    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
        messages.clearStatus();
    }
}
