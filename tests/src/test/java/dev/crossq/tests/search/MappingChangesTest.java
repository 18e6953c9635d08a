package dev.crossq.tests.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.dist.node.Admin;
import dev.crossq.engine.IndexTrust;
import dev.crossq.tests.harness.Answer;
import dev.crossq.tests.harness.Index;
import dev.crossq.tests.harness.Options;
import dev.crossq.tests.harness.TestCluster;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Mappings that change while documents and sessions stay. */
class MappingChangesTest {
    private final String index = "changes_" + UUID.randomUUID();

    @OnEveryServer
    void valuesFromBeforeTheirFieldWasMappedAreFoundWithoutReadingLaterDocuments(TestCluster cluster) {
        new Index(index)
                .settings("{\"number_of_shards\": 2}")
                .mappings("{\"dynamic\": false}")
                .generate(20, "{\"zone\": \"z${i%2}\"}")
                .load(cluster);
        Admin admin = cluster.admin();
        try {
            admin.send("PUT", "/" + index + "/_mapping", "{\"properties\": {\"zone\": {\"type\": \"keyword\"}}}");
            String later = "{\"index\": {}}\n{\"zone\": \"z0\"}\n".repeat(30) + "{\"index\": {}}\n{}\n".repeat(3000);
            admin.send("POST", "/" + index + "/_bulk?refresh=true&filter_path=errors", later);

            Answer answer = cluster.run("source=" + index + " | stats count() by zone", new Options().maxFetch(500));
            assertThat(answer.rows())
                    .containsExactly(Arrays.asList(3000L, null), List.of(40L, "z0"), List.of(10L, "z1"));
            assertThat(cluster.run("source=" + index + " | where zone = 'z1'").rows())
                    .hasSize(10);
            assertThat(cluster.run("source=" + index + " | where zone = 'z1'", new Options().trust(IndexTrust.ALWAYS))
                            .rows())
                    .isEmpty();
        } finally {
            admin.send("DELETE", "/" + index, null);
        }
    }

    @OnEveryServer
    void aKeywordThatWasAddedBesideATextMissesNoEarlierValue(TestCluster cluster) {
        new Index(index)
                .fields("{\"s\": \"text\"}")
                .documents("{\"s\": \"Disk full\"}\n{\"s\": \"full disk\"}")
                .load(cluster);
        Admin admin = cluster.admin();
        try {
            admin.send(
                    "PUT",
                    "/" + index + "/_mapping",
                    "{\"properties\": {\"s\": {\"type\": \"text\", \"fields\": {\"keyword\": {\"type\": \"keyword\"}}}}}");
            admin.send("PUT", "/" + index + "/_doc/later?refresh=true", "{\"s\": \"Disk full\"}");
            assertThat(cluster.run("source=" + index + " | where s = 'Disk full' | stats count()")
                            .value())
                    .isEqualTo(2L);
            assertThat(cluster.run("source=" + index + " | stats count() by s").rows())
                    .containsExactly(List.of(2L, "Disk full"), List.of(1L, "full disk"));
        } finally {
            admin.send("DELETE", "/" + index, null);
        }
    }

    @OnEveryServer
    void aWideMappingIsFetchedAgainOnlyOnceTheClusterHasChanged(TestCluster cluster) {
        String fields = IntStream.range(0, 2100)
                .mapToObj(i -> "\"f" + i + "\": \"long\"")
                .collect(Collectors.joining(", ", "{", "}"));
        new Index(index)
                .settings("{\"mapping.total_fields.limit\": 3000}")
                .fields(fields)
                .documents("{\"f0\": 1}")
                .load(cluster);
        try {
            // Other tests may change the cluster's state meanwhile.
            assertThat(Stream.generate(() -> cluster.run("source=" + index + " | fields f0")
                                    .requests())
                            .limit(20))
                    .anyMatch(requests -> !requests.contains("GET /" + index));
            cluster.admin().send("PUT", "/" + index + "/_doc/0?refresh=true", "{\"added\": 2}");
            assertThat(cluster.run("source=" + index + " | fields added").value())
                    .isEqualTo(2L);
        } finally {
            cluster.admin().send("DELETE", "/" + index, null);
        }
    }
}
