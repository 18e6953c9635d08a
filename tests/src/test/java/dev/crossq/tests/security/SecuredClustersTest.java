package dev.crossq.tests.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.crossq.ccs.ConnectionSettings;
import dev.crossq.ccs.ConnectionSettings.Tls;
import dev.crossq.ccs.Credentials;
import dev.crossq.dist.node.Node;
import dev.crossq.dist.node.Server;
import dev.crossq.dist.node.ZipLauncher;
import dev.crossq.engine.FileSettings;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.session.Session;
import dev.crossq.engine.session.SessionSettings;
import dev.crossq.tests.harness.Answer;
import dev.crossq.tests.harness.Cli;
import dev.crossq.tests.harness.Options;
import dev.crossq.tests.security.SecuredPair.User;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Cross-cluster search with security and TLS on, for users with the roles that docs/permissions.md describes. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SecuredClustersTest {
    private static final String ROWS = "source=logs, far:logs | fields n";
    private static final String MANY_ROWS = "source=many-logs, far:many-logs | fields n";
    private static final String COUNT = "source=logs, far:logs | stats count()";

    private final Server server;
    private final String paging;
    Path folder;
    SecuredPair pair;

    /** @param paging the right that a linked cluster wants for a point in time */
    SecuredClustersTest(Server server, String paging) {
        this.server = server;
        this.paging = paging;
    }

    @BeforeAll
    void start(@TempDir Path folder) {
        assumeTrue(new ZipLauncher(line -> {}).canRun(server), "no installed Java can run " + server);
        this.folder = folder;
        List<String> read = List.of("read");
        List<String> searchOnly = List.of("indices:data/read/search*", "indices:data/read/field_caps*");
        pair = new SecuredPair(
                server,
                folder,
                List.of(
                        new User("reader", read, List.of("read", paging)),
                        new User("unpaged", read, read),
                        new User("homebound", read, List.of()),
                        new User("nopit", searchOnly, searchOnly)));
        pair.prepare();
    }

    @AfterAll
    void stop() {
        if (pair != null) {
            pair.close();
        }
    }

    @Test
    void theLeastRoleReadsEverything() {
        for (String source : List.of("logs, far:logs", "log*, *:log*", "all-logs, far:all-logs")) {
            assertThat(run("reader", "source=" + source + " | stats sum(n)").value())
                    .isEqualTo(870L);
            Answer paged = run("reader", "source=" + source + " | sort n | fields n");
            assertThat(paged.column("n"))
                    .isEqualTo(LongStream.range(0, 60).map(n -> n / 2).boxed().toList());
            assertThat(paged.warnings()).isEmpty();
        }
        assertThat(run("reader", "source=far:logs | fields n").rows()).hasSize(30);
        assertThat(run("reader", "SHOW TABLES LIKE 'far:log%'").rows()).hasSize(1);
    }

    @Test
    void theLeastRoleClosesItsPointsInTime() {
        for (String source : List.of("logs", "far:logs", "logs, far:logs")) {
            assertThat(run("reader", "source=" + source + " | stats count() by n")
                            .rows())
                    .hasSize(30);
            assertThat(run("reader", "source=" + source + " | fields n").requests())
                    .anyMatch(request -> request.startsWith("DELETE"));
        }
        assertThat(openContexts(pair.near)).isZero();
        assertThat(openContexts(pair.far)).isZero();
    }

    private int openContexts(Node node) {
        return pair.send(node, "GET", "/_stats/search", null)
                .at("/_all/total/search/open_contexts")
                .asInt(-1);
    }

    @Test
    void aRoleWithoutPointsInTimeAsksWhatFitsOneRequest() {
        assertThat(run("nopit", COUNT).value()).isEqualTo(60L);
        assertThat(run("nopit", "source=logs, far:logs | stats count() by k").rows())
                .hasSize(3);
        assertThat(run("nopit", ROWS, new Options()).rows()).hasSize(60);
        assertDenied("nopit", MANY_ROWS, "point_in_time", "on " + SecuredPair.endpoint(pair.near));
    }

    @Test
    void namesTheRightThatALinkedClusterWants() {
        assertThat(run("unpaged", COUNT).value()).isEqualTo(60L);
        assertDenied("unpaged", MANY_ROWS, "search_shards", "cluster far");
        assertDenied("homebound", COUNT, "indices:", "cluster far");
        assertDenied("homebound", "source=logs, *:logs | stats count()", "indices:", "cluster");
    }

    @Test
    void aForbiddenIndexIsNotPassedOver() {
        assertDenied("reader", "source=logs, secrets | stats count()", "indices:", "secrets");
        assertDenied("reader", "source=logs, far:secrets | stats count()", "indices:", "cluster far");
    }

    @Test
    void theCommandTellsAWrongPasswordFromARightOne() {
        String endpoint = SecuredPair.endpoint(pair.near).toString();
        String authority = pair.tls.caCertificate().toString();
        assertThat(Cli.run("-e", endpoint, "--ca-cert", authority, "-u", "reader:" + SecuredPair.PASSWORD, "-q", COUNT)
                        .out())
                .contains("60");
        Cli.Outcome wrong = Cli.run("-e", endpoint, "--insecure", "-u", "reader:mistyped", "-q", COUNT);
        assertThat(wrong.status()).isEqualTo(3);
        assertThat(wrong.err()).contains("did not accept the user reader").doesNotContain("mistyped");
    }

    private void assertDenied(String user, String query, String... words) {
        assertThatThrownBy(() -> run(user, query))
                .hasMessageContainingAll(words)
                .isInstanceOfSatisfying(
                        QueryException.class,
                        e -> assertThat(e.kind())
                                .as(e.getMessage())
                                .isIn(QueryException.Kind.DENIED, QueryException.Kind.FAILED));
    }

    private Answer run(String user, String query) {
        return run(user, query, new Options().pageSize(7));
    }

    private Answer run(String user, String query, Options options) {
        return run(new Credentials.Basic(user, SecuredPair.PASSWORD), pair.tls, query, options);
    }

    Answer run(Credentials credentials, Tls tls, String query, Options options) {
        ConnectionSettings settings = new ConnectionSettings(
                SecuredPair.endpoint(pair.near), credentials, Map.of(), tls, null, Duration.ofMinutes(2), 4);
        try (Session session = new Session(
                new SessionSettings(settings, Map.of(), null, InputStream.nullInputStream(), FileSettings.DEFAULT))) {
            return Answer.of(session, query, options);
        }
    }
}
