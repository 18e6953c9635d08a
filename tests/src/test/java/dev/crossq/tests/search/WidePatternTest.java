package dev.crossq.tests.search;

import static dev.crossq.tests.harness.TestCluster.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.dist.node.Admin;
import dev.crossq.tests.harness.Answer;
import dev.crossq.tests.harness.Options;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * More daily indices than one snapshot or one URL can take. The first two map {@code code} as a keyword and the next two
 * not at all. {@code -Dcrossq.test.indices=500} makes more.
 */
class WidePatternTest {
    private static final int DAYS = Integer.getInteger("crossq.test.indices", 150);
    private static final long ROWS = 4L * DAYS;
    private static final String NAME = "wide_logs-of-a-busy-service-";
    private static final String SOURCE = "source=wide_logs-* | ";

    @BeforeAll
    static void load() {
        Admin admin = OLD.admin();
        template(admin, "");
        for (int day = 0; day < 4; day++) {
            admin.send(
                    "PUT",
                    "/" + NAME + "00" + day,
                    day < 2 ? "{\"mappings\": {\"properties\": {\"code\": {\"type\": \"keyword\"}}}}" : "{}");
        }
        template(admin, ", \"code\": {\"type\": \"long\"}");
        StringBuilder bulk = new StringBuilder();
        long now = System.currentTimeMillis();
        for (long n = 0; n < ROWS; n++) {
            long day = n % DAYS;
            bulk.append("{\"index\": {\"_index\": \"%s%03d\"}}\n{\"n\": %d, \"at\": %d, \"code\": %d}\n"
                    .formatted(NAME, day, n, now - (DAYS - 1 - day) * 86_400_000, n / DAYS));
        }
        assertThat(admin.send("POST", "/_bulk?timeout=5m&filter_path=items.*.error", bulk.toString()))
                .isEmpty();
        admin.send("POST", "/wide_logs-*/_refresh", null);
    }

    private static void template(Admin admin, String moreFields) {
        admin.send("PUT", "/_index_template/wide_logs", """
            {"index_patterns": ["wide_logs-*"], "template": {
              "settings": {"number_of_replicas": 0, "translog.durability": "async", "refresh_interval": -1},
              "mappings": {"dynamic": false, "properties": {"n": {"type": "long"}, "at": {"type": "date"}%s}}}}""".formatted(moreFields));
    }

    @AfterAll
    static void drop() {
        OLD.admin().send("DELETE", "/wide_logs-*", null);
        OLD.admin().send("DELETE", "/_index_template/wide_logs", null);
    }

    private static Answer run(String query) {
        Answer answer = OLD.run(query, new Options().pageSize(200));
        assertThat(answer.warnings()).isEmpty();
        return answer;
    }

    private static List<String> openings(Answer answer) {
        return answer.requests().stream()
                .filter(request -> request.matches("POST \\S*/point_in_time"))
                .toList();
    }

    private static List<Long> numbers(long end) {
        return LongStream.range(0, end).boxed().toList();
    }

    @Test
    void indicesThatTheFilterRulesOutGetNoSnapshot() {
        for (String stages : List.of("fields n", "stats count() by n")) {
            Answer answer =
                    OLD.run(SOURCE + "where at > now() - interval 15 minute | " + stages, new Options().pageSize(2));
            assertThat(answer.rows()).hasSize(4);
            assertThat(openings(answer)).containsExactly("POST /" + NAME + (DAYS - 1) + "/_search/point_in_time");
        }
    }

    @Test
    void theSameHoldsOnALinkedCluster() {
        Answer answer = MAIN.run(
                "source=old:wide_logs-* | where at > now() - interval 15 minute | stats count() by n",
                new Options().pageSize(2));
        assertThat(answer.rows()).hasSize(4);
        assertThat(openings(answer)).containsExactly("POST /old:" + NAME + (DAYS - 1) + "/_search/point_in_time");
    }

    @Test
    void rowsAreReadInBatchesAndMergedIfSorted() {
        Answer all = run(SOURCE + "fields n");
        assertThat(all.column("n")).containsExactlyInAnyOrderElementsOf(numbers(ROWS));
        assertThat(openings(all)).isNotEmpty().allMatch(request -> request.split(",", -1).length <= 140);
        assertThat(run(SOURCE + "sort n | head 590 | fields n").column("n")).isEqualTo(numbers(590));
    }

    @Test
    void everyPageOfGroupsComesFromASnapshot() {
        Answer answer = run(SOURCE + "stats count() as c by n");
        assertThat(answer.column("n")).isEqualTo(numbers(ROWS));
        assertThat(answer.column("c")).containsOnly(1L);
        assertThat(answer.requests())
                .filteredOn(request -> request.contains("\"after\":"))
                .isNotEmpty()
                .allMatch(request -> request.contains("\"pit\":"));
    }

    @Test
    void scansSideBySideKeepWithinTheNodesContexts() {
        String scan = "SELECT n FROM wide_logs-*";
        assertThat(run("SELECT COUNT(*) FROM (" + String.join(" INTERSECT ", Collections.nCopies(4, scan)) + ") t")
                        .value())
                .isEqualTo(ROWS);
    }

    @Test
    void mappingsThatDriftAreEachReadAsTheyAre() {
        assertThat(run(SOURCE + "insist code::long | where code > 0 | stats count() as c by code")
                        .column("c"))
                .containsExactly((long) DAYS, (long) DAYS, (long) DAYS);
        assertThat(run("DESCRIBE wide_logs-*").rows().toString()).contains("code", "keyword", "long");
    }
}
