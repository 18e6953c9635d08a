package dev.crossq.tests.fault;

import static dev.crossq.tests.harness.TestCluster.ES8;
import static dev.crossq.tests.harness.TestCluster.EU;
import static dev.crossq.tests.harness.TestCluster.MAIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.tests.harness.Cli;
import dev.crossq.tests.harness.Index;
import dev.crossq.tests.harness.TestCluster;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** However a statement is stopped, the cluster stops working on it. */
class CancellationTest {
    private static final String MARKER = "cancellation_rows";
    /** Far less than the search would take if it were left to run. */
    private static final int POLLS = 100;

    private static final String SLOW_FILTER = IntStream.range(0, 500)
            .mapToObj(i -> "{\"wildcard\": {\"k\": \"*z" + i + "*\"}}")
            .collect(Collectors.joining(",", "dsl('{\"bool\": {\"should\": [", "]}}')"));

    @BeforeAll
    static void load() {
        Random random = new Random(1);
        new Index(MARKER)
                .fields("{\"k\": {\"type\": \"keyword\", \"doc_values\": false}}")
                .generate(5000, i -> "{\"k\": \"" + new BigInteger(8000, random).toString(16) + "\"}")
                .load(MAIN, EU, ES8);
    }

    private static String[] slowQuery(TestCluster endpoint, String remote, String limit) {
        return new String[] {
            "-e",
            endpoint.endpoint().toString(),
            limit,
            "-q",
            "source=" + remote + MARKER + " | where " + SLOW_FILTER + " | stats count()"
        };
    }

    @ParameterizedTest
    @CsvSource({"MAIN", "ES8"})
    void aSignalLeavesNoTask(TestCluster cluster) throws Exception {
        Process process = Cli.command(List.of(), slowQuery(cluster, "", "--timeout=2m"))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            awaitTask(cluster, process.onExit());
            process.destroy();
            assertThat(process.waitFor()).isIn(130, 143);
            awaitNoTask(cluster);
        } finally {
            process.destroyForcibly();
        }
    }

    @ParameterizedTest
    @CsvSource({"eu:, --timeout=2s", "'', --timeout=2s", "'', --deadline=3s"})
    void aTimeLimitLeavesNoTask(String remote, String limit) throws Exception {
        TestCluster searched = remote.isEmpty() ? MAIN : EU;
        Future<Cli.Outcome> outcome = CompletableFuture.supplyAsync(() -> Cli.run(slowQuery(MAIN, remote, limit)));
        awaitTask(searched, outcome);
        assertThat(outcome.get().status()).isEqualTo(3);
        awaitNoTask(searched);
    }

    private static void awaitTask(TestCluster cluster, Future<?> run) throws InterruptedException {
        List<String> running = tasks(cluster);
        for (; running.isEmpty() && !run.isDone(); running = tasks(cluster)) {
            Thread.sleep(100);
        }
        assertThat(running).isNotEmpty().allMatch(id -> id.startsWith("crossq-"));
    }

    private static void awaitNoTask(TestCluster cluster) throws InterruptedException {
        for (int poll = 0; poll < POLLS && !tasks(cluster).isEmpty(); poll++) {
            Thread.sleep(100);
        }
        assertThat(tasks(cluster)).isEmpty();
    }

    /** The opaque ids of the slow searches. */
    private static List<String> tasks(TestCluster cluster) {
        return cluster.admin()
                .send("GET", "/_tasks?detailed&group_by=none&actions=*search*", null)
                .path("tasks")
                .valueStream()
                .filter(task -> task.path("description").asText().contains(MARKER)
                        && task.path("description").asText().contains("wildcard"))
                .map(task -> task.at("/headers/X-Opaque-Id").asText())
                .toList();
    }
}
