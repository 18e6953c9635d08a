package dev.crossq.tests.benchmark;

import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;

/** Takes the times, and prints each row of the table as soon as it is known. */
final class Report {
    /** The median time, and what the last run gave. */
    record Timing<T>(double millis, T result) {
        @Override
        public String toString() {
            return String.format(Locale.ROOT, millis < 100 ? "%.1f ms" : "%,.0f ms", millis);
        }
    }

    private final Pattern match;
    private final int runs;
    private boolean empty = true;

    Report(Pattern match, int runs) {
        this.match = match;
        this.runs = runs;
    }

    boolean wants(String name) {
        return match.matcher(name).find();
    }

    boolean isEmpty() {
        return empty;
    }

    <T> Timing<T> time(int warmUps, Callable<T> work) throws Exception {
        return time(warmUps, () -> {}, work);
    }

    /** {@code before} precedes each timed run, and is not timed. */
    <T> Timing<T> time(int warmUps, Runnable before, Callable<T> work) throws Exception {
        for (int i = 0; i < warmUps; i++) {
            work.call();
        }
        long[] nanos = new long[runs];
        T result = null;
        for (int i = 0; i < runs; i++) {
            before.run();
            long start = System.nanoTime();
            result = work.call();
            nanos[i] = System.nanoTime() - start;
        }
        Arrays.sort(nanos);
        return new Timing<>((nanos[(runs - 1) / 2] + nanos[runs / 2]) / 2e6, result);
    }

    void add(String name, Timing<?> ours) {
        print(name, ours.toString(), "", "", "");
    }

    void add(String name, Timing<?> ours, String peer, Timing<?> theirs) {
        print(
                name,
                ours.toString(),
                peer,
                theirs.toString(),
                String.format(Locale.ROOT, "%.2f", ours.millis() / theirs.millis()));
    }

    private void print(String... cells) {
        if (empty) {
            System.out.println("| Work | crossq | Beside | Its time | crossq's time over it |");
            System.out.println("|---|--:|---|--:|--:|");
            empty = false;
        }
        System.out.println("| " + String.join(" | ", cells) + " |");
    }
}
