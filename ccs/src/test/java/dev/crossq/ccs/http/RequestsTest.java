package dev.crossq.ccs.http;

import static dev.crossq.ccs.http.Stub.OK;
import static dev.crossq.ccs.http.Stub.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.ccs.Credentials;
import dev.crossq.ccs.Flavor;
import dev.crossq.ccs.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.hc.core5.http.HttpHost;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is sent, and to whom. */
class RequestsTest extends WireTest {
    @Test
    void aUsersHeadersGoToTheEndpointAloneAndStayOutOfErrors() throws IOException {
        headers.put("Cookie", "a=b; session=0123456789abcdef");
        Stub elsewhere = stub(Stub.OK);
        Stub stub = stub(
                Stub.reply(307, "", "Location: " + elsewhere.url() + "/x"),
                Stub.reply(400, "bad session 0123456789abcdef"));
        Connection connection = connect(stub);
        assertAnswers(connection);
        assertThat(stub.header(0, "Cookie")).isEqualTo("a=b; session=0123456789abcdef");
        assertThat(elsewhere.header(0, "Cookie")).isNull();
        assertThat(failure(connection)).message().contains("bad session ***");
    }

    private static final Credentials NONE = new Credentials.None();

    @Test
    void encodesThePathBelowItsPrefix() throws IOException {
        Stub stub = stub(OK);
        connect(stub.url() + "/my%20prefix//", NONE, Map.of())
                .json(
                        new Request(
                                "POST",
                                "/logs-*,eu:é+%?# x/_search",
                                Map.of("q", "a&b=c"),
                                Json.object().put("k", "é")),
                        activity);
        assertThat(stub.received.get(0).line())
                .isEqualTo("POST /my%20prefix/logs-*,eu:%C3%A9%2B%25%3F%23%20x/_search?q=a%26b%3Dc");
        assertThat(stub.received.get(0).body()).isEqualTo("{\"k\":\"é\"}");
        assertThat(stub.header(0, "X-Opaque-Id")).isEqualTo(activity.id());
        assertThat(stub.header(0, "Accept-Encoding")).isNull();
    }

    @Test
    void keepsOneConnectionThroughAnswersAndErrors() throws IOException {
        Stub stub = stub(OK, Stub.error(400, "parsing_exception", "no"), OK);
        Connection connection = connect(stub);
        assertAnswers(connection);
        failure(connection);
        assertAnswers(connection);
        assertThat(stub.connections()).isEqualTo(1);
    }

    @Test
    void sendsEachKindOfCredentials() throws IOException {
        Stub stub = stub(OK);
        for (Credentials credentials : List.of(
                new Credentials.Basic("ann", "pä:ss"),
                new Credentials.ApiKey("a2V5\n"),
                new Credentials.ApiKey("id:key"),
                new Credentials.Bearer("token"),
                new Credentials.Bearer("Bearer token"),
                NONE)) {
            assertAnswers(connect(stub.url().toString(), credentials, Map.of()));
        }
        assertThat(stub.received)
                .extracting(request -> request.headers().get("Authorization"))
                .containsExactly(
                        "Basic YW5uOnDDpDpzcw==",
                        "ApiKey a2V5",
                        "ApiKey aWQ6a2V5",
                        "Bearer token",
                        "Bearer token",
                        null);
    }

    @Test
    void takesCredentialsFromTheUrlAndNeverShowsThem() throws IOException {
        Stub stub = stub(reply(401, "unknown: Basic YW5uOnBAc3Mr"));
        Connection connection = connect("http://ann:p%40ss+@" + stub.authority(), NONE, Map.of());
        assertThat(failure(connection))
                .hasMessage(
                        stub.url() + " did not accept the user ann with this password (HTTP 401: unknown: Basic ***)");
        assertThat(stub.header(0, "Authorization")).isEqualTo("Basic YW5uOnBAc3Mr");
        assertThat(connection.endpoint()).isEqualTo(stub.url());
    }

    @Test
    void refusesATokenWithALineBreak() throws IOException {
        Stub stub = stub(OK);
        assertThat(failure(connect(stub.url().toString(), new Credentials.Bearer("first\nsecond"), Map.of())))
                .message()
                .contains("line break")
                .doesNotContain("second");
        assertThat(stub.received).isEmpty();
    }

    @Test
    void credentialsFollowNoRedirectToAnotherServer() throws IOException {
        Stub other = stub(OK);
        Stub stub = stub(reply(307, "", "Location: /moved"), reply(302, "", "Location: " + other.url() + "/there"));
        assertAnswers(connect(stub.url().toString(), new Credentials.Bearer("token"), Map.of()));
        assertThat(stub.header(1, "Authorization")).isEqualTo("Bearer token");
        assertThat(other.header(0, "Authorization")).isNull();
        assertThat(other.received.get(0).line()).isEqualTo("POST /there");
        assertThat(other.received.get(0).body()).isEqualTo("{\"size\":10}");
    }

    @Test
    void stopsFollowingEndlessRedirects() throws IOException {
        assertThat(failure(connect(stub(reply(302, "", "Location: /again")))))
                .hasMessageContaining("redirects without end");
    }

    @Test
    void goesThroughTheProxyWithItsPasswordAndGzip() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write("{\"ok\":true}".getBytes(StandardCharsets.UTF_8));
        }
        Stub proxy = stub(
                reply(407, "", "Proxy-Authenticate: Basic realm=\"office\""),
                reply(200, packed.toByteArray(), "Content-Encoding: gzip"));
        assertAnswers(connect(
                "http://my_cluster.test:9200", NONE, Map.of("HTTP_PROXY", "http://bob:pw@" + proxy.authority())));
        assertThat(proxy.received.get(1).line()).isEqualTo("POST http://my_cluster.test:9200/logs/_search");
        assertThat(proxy.header(1, "Proxy-Authorization")).isEqualTo("Basic Ym9iOnB3");
        assertThat(proxy.header(1, "Accept-Encoding")).isEqualTo("gzip");
    }

    @Test
    void tunnelsHttpsAndShowsTheProxyNoCredentials() throws IOException {
        Stub proxy = stub(reply(403, "<html><title>Blocked by policy</title></html>"));
        assertThat(failure(connect(
                        "https://cluster.test",
                        new Credentials.Bearer("token"),
                        Map.of("https_proxy", proxy.authority()))))
                .hasMessageContainingAll("Blocked by policy", "proxy " + proxy.url());
        assertThat(proxy.received.get(0).line()).isEqualTo("CONNECT cluster.test:443");
        assertThat(proxy.header(0, "Authorization")).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.corp.test | ''                    | true
            a.corp.test | *                     | false
            a.corp.test | x.test, CORP.test     | false
            a.corp.test | .corp.test            | false
            a.corp.test | *.corp.test           | false
            a.corp.test | orp.test              | true
            a.corp.test | corp.test:443         | false
            a.corp.test | corp.test:80          | true
            a.corp.test | 192.0.2.0/24          | true
            192.0.2.7   | 192.0.2.0/24          | false
            192.0.2.7   | 192.0.2.128/25        | true
            2001:db8::1 | 2001:db8::/32         | false
            localhost   | ''                    | false
            127.0.0.1   | ''                    | false
            """)
    void honoursNoProxy(String host, String noProxy, boolean proxied) {
        assertThat(new Proxies(Map.of("HTTPS_PROXY", "proxy.test:3128", "NO_PROXY", noProxy))
                                .to(new HttpHost("https", host))
                        != null)
                .isEqualTo(proxied);
    }

    @Test
    void tellsAnOpenSearchThatPosesAsElasticsearch() throws IOException {
        Stub stub = stub(
                reply(401, "{\"Message\":\"not allowed\"}"),
                reply(401, "{\"Message\":\"not allowed\"}"),
                reply(200, "{\"version\":{\"number\":\"7.10.2\"},\"tagline\":\"The OpenSearch Project\"}"));
        assertThat(connect(stub).flavor(activity)).isEqualTo(Flavor.OPENSEARCH);
    }

    @Test
    void tellsAnElasticsearchThatDoesNotNameItself() throws IOException {
        String refusal = "{\"error\":\"Incorrect HTTP method for uri [/] and method [GET], allowed: [%s]\"}";
        Stub stub = stub(reply(405, refusal.formatted("POST")), reply(405, refusal.formatted("POST, DELETE")));
        Connection connection = connect(stub);
        assertThat(List.of(connection.flavor(activity), connection.flavor(activity)))
                .containsOnly(Flavor.ELASTICSEARCH);
        assertThat(stub.received).hasSize(2);
    }
}
