package dev.crossq.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.tests.harness.Cli;
import dev.crossq.tests.harness.Index;
import dev.crossq.tests.harness.TestCluster;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The indices of the command-line tests, and ways to run against them. */
final class Fixtures {
    static final int LARGE = 30_000;

    private Fixtures() {}

    /** Loads an index of numbered rows. Each test class has its own, so that its open snapshots can be counted. */
    static void load(String name, int rows, TestCluster... clusters) {
        new Index(name)
                .fields("{\"n\": \"long\", \"colour\": \"keyword\"}")
                .generate(
                        rows,
                        i -> "{\"n\": " + i + ", \"colour\": \""
                                + List.of("red", "grün", "blue").get(i % 3) + "\"}")
                .load(clusters);
    }

    static String[] onMain(String... arguments) {
        return Stream.concat(Stream.of("-e", TestCluster.MAIN.endpoint().toString()), Stream.of(arguments))
                .toArray(String[]::new);
    }

    static Cli.Outcome run(String... arguments) {
        return Cli.run(onMain(arguments));
    }

    static ProcessBuilder process(String... arguments) {
        return Cli.command(List.of(), onMain(arguments));
    }

    static List<String> numbers(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toList();
    }

    static long openSnapshots(String index) {
        return TestCluster.MAIN
                .admin()
                .send("GET", "/" + index + "/_stats/search", null)
                .at("/_all/total/search/open_contexts")
                .asLong(-1);
    }

    /** A search context is freed a moment after its last request is answered. */
    static void assertNoSnapshots(String index) {
        await(() -> openSnapshots(index) == 0, () -> "snapshots are open on " + index, Duration.ofSeconds(15));
    }

    static void await(BooleanSupplier condition, Supplier<String> failure) {
        await(condition, failure, Duration.ofSeconds(60));
    }

    private static void await(BooleanSupplier condition, Supplier<String> failure, Duration limit) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            assertThat(Duration.ofNanos(System.nanoTime() - start))
                    .withFailMessage(failure)
                    .isLessThan(limit);
            LockSupport.parkNanos(20_000_000);
        }
    }
}
