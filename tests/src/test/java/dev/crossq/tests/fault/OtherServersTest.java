package dev.crossq.tests.fault;

import static dev.crossq.tests.harness.TestCluster.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.tests.harness.Cli;
import dev.crossq.tests.harness.Index;
import dev.crossq.tests.harness.Relay;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Servers that the tests cannot start. A relay before a real one behaves as their documentation says. */
class OtherServersTest {
    private static String run(Relay relay, String query) {
        Cli.Outcome outcome =
                Cli.run("-e", relay.endpoint().toString(), "-f", "ndjson", "--page-size", "2", "-q", query);
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return outcome.out();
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
