package dev.crossq.ccs.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.ClusterNames;
import dev.crossq.ccs.ConnectionSettings;
import dev.crossq.ccs.Credentials;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Listener;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** What the tests of a connection to a {@link Stub} share. */
@Timeout(60)
abstract class WireTest {
    static final Request SEARCH =
            new Request("POST", "/logs/_search", Map.of(), Json.object().put("size", 10));

    final Activity activity = new Activity(Listener.SILENT, false);
    final Map<String, String> headers = new HashMap<>();
    private final List<AutoCloseable> opened = new ArrayList<>();

    Stub stub(Stub.Response... script) throws IOException {
        return keep(new Stub(script));
    }

    Connection connect(Stub stub) {
        return connect(stub.url().toString(), new Credentials.None(), Map.of());
    }

    Connection connect(String url, Credentials credentials, Map<String, String> environment) {
        return connect(url, credentials, environment, Duration.ofMinutes(2));
    }

    Connection connect(String url, Credentials credentials, Map<String, String> environment, Duration timeout) {
        return keep(new Connection(
                ClusterNames.LOCAL,
                new ConnectionSettings(
                        URI.create(url), credentials, headers, ConnectionSettings.Tls.DEFAULT, null, timeout, 4),
                environment));
    }

    void assertAnswers(Connection connection) {
        assertThat(Json.text(connection.json(SEARCH, activity))).isEqualTo("{\"ok\":true}");
    }

    ClusterException failure(Connection connection) {
        ClusterException failure =
                catchThrowableOfType(ClusterException.class, () -> connection.json(SEARCH, activity));
        assertThat(failure).message().doesNotContain("\n");
        return failure;
    }

    private <T extends AutoCloseable> T keep(T resource) {
        opened.add(resource);
        return resource;
    }

    @AfterEach
    void closeAll() throws Exception {
        for (AutoCloseable resource : opened) {
            resource.close();
        }
    }
}
