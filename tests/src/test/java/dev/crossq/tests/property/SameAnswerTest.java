package dev.crossq.tests.property;

import static dev.crossq.tests.harness.TestCluster.EU;
import static dev.crossq.tests.harness.TestCluster.MAIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.engine.QueryException;
import dev.crossq.tests.harness.Options;
import dev.crossq.tests.harness.TestCluster;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * However a query is run, its answer is the same: with pushdown or without, in one page or many, locally or remotely.
 * {@code -Dproperty.worlds}, {@code -Dproperty.queries} (for each world) and {@code -Dproperty.seed} widen the run.
 */
class SameAnswerTest {
    private static final String ARRAY_REFUSED = "refused an array";

    private final List<String> mismatches = new ArrayList<>();
    private int compared;

    @Test
    void howAQueryRunsNeverChangesItsAnswer() {
        long first = Long.getLong("property.seed", 1);
        int worlds = Integer.getInteger("property.worlds", 4);
        int queries = Integer.getInteger("property.queries", 50);
        TestCluster cluster = TestCluster.named(System.getProperty("property.on", "main"));
        for (long seed = first; seed < first + worlds && mismatches.size() < 15; seed++) {
            World world = new World(seed);
            TestCluster[] holders = cluster == MAIN ? new TestCluster[] {MAIN, EU} : new TestCluster[] {cluster};
            world.indices().forEach(index -> index.load(holders));
            QueryMaker maker = new QueryMaker(seed);
            for (int i = 0; i < queries && mismatches.size() < 15; i++) {
                compare(cluster, maker.complete(), world.prefix() + (i % 3 == 0 ? "a" : "*"), i);
            }
            for (TestCluster holder : holders) {
                world.indices().forEach(index -> holder.admin().send("DELETE", "/" + index.name(), null));
            }
        }
        System.out.println("compared " + compared + " of " + worlds * queries + " queries");
        assertThat(mismatches).isEmpty();
        assertThat(compared).as("queries with an answer to compare").isGreaterThan(worlds * queries / 2);
    }

    private void compare(TestCluster cluster, String query, String source, int number) {
        ZoneId zone = ZoneId.of(
                List.of("UTC", "UTC", "America/New_York", "Asia/Kathmandu").get(number / 3 % 4));
        String local = query.replace("@", source);
        String expected = answer(cluster, local, new Options().zone(zone).pushdown(false));
        if (expected.equals(ARRAY_REFUSED)) {
            return; // Whether a row with an array is reached at all depends on what runs first.
        }
        compared++;
        Map<String, String> others = new LinkedHashMap<>();
        others.put("pushed down", answer(cluster, local, new Options().zone(zone)));
        if (number % 2 == 0 || cluster != MAIN) {
            others.put(
                    "in pages", answer(cluster, local, new Options().zone(zone).pageSize(3 + number % 11)));
        } else {
            others.put("remote", answer(cluster, query.replace("@", "eu:" + source), new Options().zone(zone)));
        }
        others.forEach((how, actual) -> {
            if (expected.startsWith("failed") || !(actual.equals(expected) || actual.equals(ARRAY_REFUSED))) {
                mismatches.add(
                        "\n" + local + "\n  in " + zone + "\n  expected " + expected + "\n  " + how + " " + actual);
                System.out.println(mismatches.get(mismatches.size() - 1));
            }
        });
    }

    private static String answer(TestCluster cluster, String query, Options options) {
        try {
            List<String> rows = cluster.run(query, options).rows().stream()
                    .map(row -> text(row))
                    .toList();
            return (query.startsWith("SELECT") ? rows.stream().sorted().toList() : rows).toString();
        } catch (QueryException e) {
            return e.getMessage().contains("mvexpand") ? ARRAY_REFUSED : "failed: " + e.getMessage();
        }
    }

    /** Sums of doubles may differ in their last digits, which go first so that they cannot tip the rounding. */
    static String text(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(element -> text(element)).toList().toString();
        }
        return value instanceof Double number
                ? new BigDecimal(number)
                        .round(new MathContext(14))
                        .round(new MathContext(11))
                        .stripTrailingZeros()
                        .toString()
                : String.valueOf(value);
    }
}
