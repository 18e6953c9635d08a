package dev.crossq.tests.fault;

import static dev.crossq.tests.harness.TestCluster.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.tests.harness.Cli;
import dev.crossq.tests.harness.Index;
import dev.crossq.tests.harness.Relay;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers that the tests cannot start. A relay before a real one behaves as their documentation says. */
class OtherServersTest {
    private static String run(Relay relay, String query) {
        Cli.Outcome outcome =
                Cli.run("-e", relay.endpoint().toString(), "-f", "ndjson", "--page-size", "2", "-q", query);
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return outcome.out();
    }

    private static final Index ROWS =
            new Index("other_rows").fields("{\"n\": \"long\"}").generate(5, "{\"n\": ${i}}");
    /** One request, pages, and a point in time before any search. */
    private static final List<String> COUNTS = List.of(
            "source=other_rows | stats count() as c",
            "source=other_rows | streamstats count() as c | stats max(c) as c",
            "source=other_rows | where n <= [source=other_rows | stats max(n)] | stats count() as c");

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void elasticsearch7PassesOverAFrozenIndexUnlessItIsToldNotTo(boolean showsSettings) throws IOException {
        ROWS.load(ES7);
        new Index("other_none").fields("{\"n\": \"long\"}").load(ES7);
        try (Relay relay = Relay.of(ES7, (request, pass) -> {
            if (request.matches("GET /other_rows(/_mapping)?\\?.*")) {
                return showsSettings
                        ? pass.apply(request)
                                .edited(text -> text.replace(
                                        "\"index\":{",
                                        "\"index\":{\"frozen\":\"true\",\"search\":{\"throttled\":\"true\"},"))
                        : new Relay.Reply(403, "{}");
            }
            return pass.apply(
                    request.contains("ignore_throttled=false")
                            ? request
                            : request.replace("POST /other_rows/", "POST /other_none/"));
        })) {
            COUNTS.forEach(query -> assertThat(run(relay, query)).as(query).isEqualTo("{\"c\":5}\n"));
        }
    }

    @Test
    void aServerlessProjectTakesABareNameToItsLinkedProjects() throws IOException {
        ROWS.load(ES8);
        new Index("other_linked")
                .fields("{\"n\": \"long\"}")
                .generate(3, "{\"n\": ${i}}")
                .load(ES8);
        String clusters = """
                {"_clusters":{"total":2,"successful":2,"details":{"_origin":{"status":"successful"},"linked":{"status":"successful"}}},""";
        try (Relay relay = Relay.of(
                ES8,
                (request, pass) -> pass.apply(request.replace("POST /other_rows/", "POST /other_rows,other_linked/")
                                .replaceFirst("/_origin(:|%3A)", "/"))
                        .edited(text ->
                                text.contains("\"_shards\":{\"total\":2") ? clusters + text.substring(1) : text))) {
            COUNTS.forEach(query -> assertThat(run(relay, query)).as(query).isEqualTo("{\"c\":5}\n"));
        }
    }

    @Test
    void elasticsearch9LeavesVectorsOutUnlessTheyAreAskedFor() throws IOException {
        new Index("other_vectors")
                .fields("{\"n\": \"long\", \"o.v\": {\"type\": \"dense_vector\", \"dims\": 2, \"index\": false}}")
                .documents("{\"n\": 0}\n{\"n\": 1}\n{\"n\": 2}\n{\"n\": 3, \"o\": {\"v\": [0.5, 1.5]}}")
                .load(ES8);
        String asked = "\"exclude_vectors\":false";
        try (Relay relay = Relay.of(
                ES8,
                (request, pass) -> request.contains(asked)
                        ? pass.apply(request.replaceFirst(asked + ",?", ""))
                        : pass.apply(request).edited(text -> text.replace("\"v\":[0.5,1.5]", "")))) {
            assertThat(run(relay, "source=other_vectors"))
                    .hasLineCount(4)
                    .contains("{\"n\":3,\"o\":{\"v\":[0.5,1.5]}}");
            assertThat(run(relay, "source=other_vectors | where n = 3 | fields o.v"))
                    .contains("[0.5,1.5]");
        }
    }
}
