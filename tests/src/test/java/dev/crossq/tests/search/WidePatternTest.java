package dev.crossq.tests.search;

import static dev.crossq.tests.harness.TestCluster.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.tests.harness.Index;
import dev.crossq.tests.harness.TestCluster;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** More shards than one snapshot should take: five indices of thirty. */
class WidePatternTest {
    @BeforeAll
    static void load() {
        for (int day = 0; day < 5; day++) {
            int first = day;
            new Index("wide_day-" + day)
                    .settings("{\"number_of_shards\": 30}")
                    .fields("{\"day\": \"long\", \"n\": \"long\"}")
                    .generate(60, i -> "{\"day\": " + first + ", \"n\": " + (5 * i + first) + "}")
                    .load(OLD);
        }
    }

    @AfterAll
    static void drop() {
        OLD.admin().send("DELETE", "/wide_day-*", null);
    }

    @Test
    void indicesThatTheFilterRulesOutGetNoSnapshot() {
        for (TestCluster cluster : List.of(OLD, MAIN)) {
            try (Client client = new Client(cluster).pageSize(40)) {
                String prefix = cluster == MAIN ? "old:" : "";
                client.query = Client.json("{\"range\": {\"day\": {\"gte\": 4}}}");
                assertThat(client.column(prefix + "wide_day-*", "n")).hasSize(60);
                assertThat(client.openings()).containsExactly("POST /" + prefix + "wide_day-4/_search/point_in_time");
            }
        }
    }

    @Test
    void theRestAreReadInBatchesAndMergedIfSorted() {
        List<Long> all = java.util.stream.LongStream.range(0, 300).boxed().toList();
        try (Client client = new Client(OLD).pageSize(200)) {
            assertThat(client.column("wide_day-*", "n")).containsExactlyInAnyOrderElementsOf(all);
            assertThat(client.openings()).hasSize(2);
            client.sort("n", false, true).limit = 290;
            assertThat(client.column("wide_day-*", "n")).isEqualTo(all.subList(0, 290));
        }
    }
}
