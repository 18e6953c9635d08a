package dev.crossq.tests.fault;

import static dev.crossq.tests.harness.TestCluster.ES8;
import static dev.crossq.tests.harness.TestCluster.EU;
import static dev.crossq.tests.harness.TestCluster.MAIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.session.Session;
import dev.crossq.engine.session.SessionSettings;
import dev.crossq.tests.fault.FaultyProxy.Fault;
import dev.crossq.tests.harness.Answer;
import dev.crossq.tests.harness.Index;
import dev.crossq.tests.harness.Options;
import dev.crossq.tests.harness.TestCluster;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever goes wrong on the way, the answer is exact or there is none. {@code -Dcrossq.test.faults=500} makes more runs. */
class SeededFaultsTest {
    private static final List<String> STAGES = List.of(
            "fields _cluster, n, k",
            "sort - k, n | fields k, n",
            "sort n | head 150 | fields n",
            "stats count(), sum(n) by g",
            "stats count(), max(n)",
            "eval m = n % 9 | stats dc(g) by m");
    private static final Map<String, List<List<Object>>> EXPECTED = new ConcurrentHashMap<>();

    @BeforeAll
    static void load() {
        new Index("fault_rows")
                .settings("{\"number_of_shards\": 3}")
                .fields("{\"n\": \"long\", \"g\": \"long\", \"k\": \"keyword\"}")
                .generate(300, "{\"n\": ${i}, \"g\": ${i/2}, \"k\": \"k${i%7}\"}")
                .load(MAIN, EU, ES8);
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("crossq.test.faults", 40));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void exactOrFailing(int seed) throws IOException {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        TestCluster cluster = random.nextInt(3) == 0 ? ES8 : MAIN;
        String source = cluster == ES8
                ? "fault_rows"
                : List.of("fault_rows", "eu:fault_rows", "fault_rows, eu:fault_rows")
                        .get(random.nextInt(3));
        String stages = STAGES.get(random.nextInt(STAGES.size()));
        String query = "source=" + source + " | " + stages;
        List<List<Object>> expected = EXPECTED.computeIfAbsent(
                cluster + query, key -> cluster.run(query).rows());
        boolean passing = random.nextBoolean();

        try (FaultyProxy proxy = new FaultyProxy(cluster, random, passing ? Fault.PASSING : Fault.ALL);
                Session session = new Session(SessionSettings.of(proxy.endpoint()))) {
            String run = query + " on " + cluster;
            try {
                List<List<Object>> rows = Answer.of(session, query, new Options().pageSize(40 + random.nextInt(60)))
                        .rows();
                if (stages.startsWith("fields")) {
                    assertThat(rows).as("%s after %s", run, proxy.log()).containsExactlyInAnyOrderElementsOf(expected);
                } else {
                    assertThat(rows).as("%s after %s", run, proxy.log()).isEqualTo(expected);
                }
            } catch (QueryException e) {
                assertThat(passing)
                        .as("%s gave up with \"%s\" after %s", run, e.getMessage(), proxy.log())
                        .isFalse();
                assertThat(e.kind())
                        .as("%s said \"%s\" after %s", run, e.getMessage(), proxy.log())
                        .isEqualTo(QueryException.Kind.FAILED);
            }
            assertThat(proxy.openPointsInTime())
                    .as("left open by %s after %s", run, proxy.log())
                    .isEmpty();
        }
    }
}
