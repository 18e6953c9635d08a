package dev.crossq.tests.fault;

import static dev.crossq.tests.harness.TestCluster.ES8;
import static dev.crossq.tests.harness.TestCluster.MAIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.ccs.Json;
import dev.crossq.dist.node.Admin;
import dev.crossq.tests.harness.Cli;
import dev.crossq.tests.harness.Index;
import dev.crossq.tests.harness.Relay;
import dev.crossq.tests.harness.TestCluster;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.net.URIBuilder;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Hosted services, Kibana and Dashboards, each played by a proxy before a real cluster. */
class HostedServicesTest {
    private static final String ROWS = "source=hosted_rows | sort n";

    /** How each front answers, as its source has it. */
    enum Front {
        KIBANA_7,
        KIBANA_8,
        DASHBOARDS,
        DASHBOARDS_THAT_ROUNDS
    }

    @BeforeAll
    static void load() {
        new Index("hosted_rows")
                .fields("{\"n\": \"long\", \"huge\": \"long\"}")
                .generate(30, "{\"n\": ${i}, \"huge\": 9007199254740993}")
                .load(MAIN, ES8);
    }

    private static Cli.Outcome run(Object endpoint, String query, String... flags) {
        return Cli.run(Stream.concat(
                        Stream.of("-e", endpoint.toString(), "-f", "csv", "--page-size", "10", "-q", query),
                        Stream.of(flags))
                .toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    MAIN | 401 | {"Message": "Your request: '/_remote/info' is not allowed."}
                    ES8  | 410 | {"error": {"type": "api_not_available_exception", "reason": "not in serverless mode"}}
                    """)
    void anUnlistedApiIsNeitherABadPasswordNorAnOutage(TestCluster cluster, int status, String refusal)
            throws IOException {
        try (Relay relay = Relay.refusing(
                cluster, request -> request.matches("GET /(_remote|_resolve|_pit| ).*"), status, refusal)) {
            Cli.Outcome clusters = run(relay.endpoint(), "SHOW CLUSTERS", "--cluster", "other=" + relay.endpoint());
            assertThat(clusters.status()).as(clusters.err()).isZero();
            assertThat(clusters.out()).contains("other,direct," + relay.endpoint() + ",true");
            assertThat(clusters.err())
                    .contains("does not offer GET /_remote/info")
                    .doesNotContain("credentials");
            assertThat(run(relay.endpoint(), "SHOW TABLES LIKE 'hosted_r%'").out())
                    .contains("hosted_rows");
            assertThat(run(relay.endpoint(), ROWS)).isEqualTo(run(cluster.endpoint(), ROWS));
        }
    }

    @Test
    void aSearchThatTheClusterTimedOutIsNotRunAgain() throws IOException {
        AtomicInteger searches = new AtomicInteger();
        try (Relay relay = Relay.refusing(
                ES8,
                request -> request.contains("/_search") && searches.incrementAndGet() > 0,
                504,
                "{\"error\": {\"root_cause\": [{\"type\": \"search_timeout_exception\", \"reason\": \"Time exceeded\"}]}}")) {
            Cli.Outcome outcome = run(relay.endpoint(), "source=hosted_rows | stats count()");
            assertThat(outcome.status()).isEqualTo(3);
            assertThat(outcome.err()).contains("timed out", "--timeout");
            assertThat(searches).hasValue(1);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"KIBANA_7", "KIBANA_8", "DASHBOARDS"})
    void theConsoleProxyGivesTheClustersOwnAnswersAndErrors(Front front) throws IOException {
        try (Relay relay = new Relay((request, body, response) -> console(front, request, body, response))) {
            for (String path : List.of("/base", "/base/api/console/proxy")) {
                for (String query : List.of(ROWS, "source=hosted_r* | stats count() by n", "source=hosted_absent")) {
                    Cli.Outcome direct = run(clusterBehind(front).endpoint(), query);
                    Cli.Outcome relayed = run(relay.endpoint() + path, query);
                    assertThat(relayed).as(query).isEqualTo(direct);
                }
            }
        }
    }

    @Test
    void aNumberThatDashboardsRoundedIsAnError() throws IOException {
        try (Relay relay = new Relay(
                (request, body, response) -> console(Front.DASHBOARDS_THAT_ROUNDS, request, body, response))) {
            String endpoint = relay.endpoint() + "/base";
            assertThat(run(endpoint, "source=hosted_rows | stats count() by n").out())
                    .hasLineCount(31);
            Cli.Outcome outcome = run(endpoint, ROWS);
            assertThat(outcome.status()).isEqualTo(3);
            assertThat(outcome.out()).isEmpty();
            assertThat(outcome.err()).contains("rounds whole numbers");
        }
    }

    private static TestCluster clusterBehind(Front front) {
        return front == Front.KIBANA_7 || front == Front.KIBANA_8 ? ES8 : MAIN;
    }

    private static void console(Front front, ClassicHttpRequest request, String body, ClassicHttpResponse response) {
        boolean kibana = clusterBehind(front) == ES8;
        response.setHeader(kibana ? "kbn-name" : "osd-name", "front");
        if (!request.getMethod().equals("POST") || !request.getPath().startsWith("/base/api/console/proxy?")) {
            Relay.answer(response, 404, "{\"statusCode\": 404, \"error\": \"Not Found\", \"message\": \"Not Found\"}");
            return;
        } else if (!request.containsHeader(kibana ? "kbn-xsrf" : "osd-xsrf")) {
            Relay.answer(response, 400, "{\"statusCode\": 400, \"message\": \"Request must contain a xsrf header.\"}");
            return;
        }
        URIBuilder url = new URIBuilder(URI.create(request.getPath()));
        String path = url.getFirstQueryParam("path").getValue();
        Admin.Reply reply = clusterBehind(front)
                .admin()
                .call(
                        url.getFirstQueryParam("method").getValue(),
                        kibana || path.contains("?pretty") ? path : path + "?pretty=true",
                        body.isEmpty() ? null : body);
        String text = Json.text(reply.body());
        if (front == Front.KIBANA_8) {
            response.setHeader("x-console-proxy-status-code", reply.status());
        } else if (!kibana && reply.status() >= 400) {
            text = Json.text(Json.object().put("statusCode", reply.status()).put("message", text));
        }
        Relay.answer(
                response,
                front == Front.KIBANA_8 ? 200 : reply.status(),
                front == Front.DASHBOARDS_THAT_ROUNDS ? text.replace("9007199254740993", "9007199254740992") : text);
    }
}
