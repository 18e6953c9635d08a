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

    @ParameterizedTest
    @CsvSource({
        "MAIN, '', TERM",
        "MAIN, eu:, --timeout=3s",
        "ES8, '', TERM",
        "MAIN, '', --timeout=3s",
        "MAIN, '', --deadline=3s"
    })
    void leavesNoTask(TestCluster endpoint, String remote, String how) throws Exception {
        TestCluster searched = remote.isEmpty() ? endpoint : EU;
        Process process = Cli.command(
                        List.of(),
                        "-e",
                        endpoint.endpoint().toString(),
                        how.startsWith("--") ? how : "--timeout=2m",
                        "-q",
                        "source=" + remote + MARKER + " | where " + SLOW_FILTER + " | stats count()")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            List<String> running = tasks(searched);
            for (; running.isEmpty() && process.isAlive(); running = tasks(searched)) {
                Thread.sleep(100);
            }
            assertThat(running).isNotEmpty().allMatch(id -> id.startsWith("crossq-"));
            if (how.equals("TERM")) {
                process.destroy();
            }
            assertThat(process.waitFor()).isIn(how.equals("TERM") ? List.of(130, 143) : List.of(3));
            for (int poll = 0; poll < POLLS && !tasks(searched).isEmpty(); poll++) {
                Thread.sleep(100);
            }
            assertThat(tasks(searched)).isEmpty();
        } finally {
            process.destroyForcibly();
        }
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
