package dev.crossq.tests.search;

import static dev.crossq.tests.harness.TestCluster.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.tests.harness.Cli;
import dev.crossq.tests.harness.Index;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** OpenSearch beside Elasticsearch, with no link between them. */
class DirectClustersTest {
    @BeforeAll
    static void load() {
        String fields = "{\"n\": \"long\", \"k\": \"keyword\"}";
        new Index("direct_rows")
                .fields(fields)
                .generate(30, "{\"n\": ${i}, \"k\": \"k${i%3}\"}")
                .load(MAIN);
        new Index("direct_rows")
                .fields(fields)
                .generate(10, "{\"n\": ${i}, \"k\": \"k${i%2}\"}")
                .load(ES8);
    }

    private static Cli.Outcome run(String query) {
        return Cli.run(
                "-e",
                MAIN.endpoint().toString(),
                "--cluster",
                "es=" + ES8.endpoint(),
                "-f",
                "csv",
                "--no-header",
                "--verbose",
                "-q",
                query);
    }

    private static void assertGroupedOnEachSide(Cli.Outcome outcome) {
        assertThat(outcome.err()
                        .lines()
                        .filter(line -> line.contains("/direct_rows/_search") && line.contains("\"groups\"")))
                .hasSize(2);
        assertThat(outcome.err()).doesNotContain("_source");
    }

    @Test
    void aUnionMergesTheGroupsOfEachSide() {
        Cli.Outcome outcome =
                run("source=direct_rows, es:direct_rows | where n > 0 | stats count(), sum(n), dc(n) by k");
        assertThat(outcome.out().lines()).containsExactly("13,155,12,k0", "15,170,13,k1", "10,155,10,k2");
        assertGroupedOnEachSide(outcome);
    }

    @Test
    void aJoinComparesTheGroupsOfEachSide() {
        Cli.Outcome outcome = run("""
            SELECT a.k, a.c, b.c FROM (SELECT k, COUNT(*) c FROM direct_rows GROUP BY k) a
            LEFT JOIN (SELECT k, COUNT(*) c FROM es:direct_rows GROUP BY k) b ON a.k = b.k ORDER BY 1""");
        assertThat(outcome.out().lines()).containsExactly("k0,10,5", "k1,10,5", "k2,10,");
        assertGroupedOnEachSide(outcome);
    }

    @Test
    void rowsAreSortedAndSubtractedAcrossThem() {
        assertThat(run("source=direct_rows, es:direct_rows | where n = 9 or n = 10 | sort n, _index | fields _index, n")
                        .out()
                        .lines())
                .containsExactly("direct_rows,9", "es:direct_rows,9", "direct_rows,10");
        assertThat(run("SELECT k FROM direct_rows EXCEPT SELECT k FROM es:direct_rows")
                        .out()
                        .lines())
                .containsExactly("k2");
    }
}
