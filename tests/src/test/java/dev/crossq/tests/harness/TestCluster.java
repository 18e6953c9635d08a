package dev.crossq.tests.harness;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.crossq.dist.node.Admin;
import dev.crossq.dist.node.Node;
import dev.crossq.dist.node.NodeSpec;
import dev.crossq.dist.node.Server;
import dev.crossq.engine.session.Session;
import dev.crossq.engine.session.SessionSettings;
import java.net.URI;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The clusters that all tests share. Each starts on first use, unless a property such as {@code crossq.test.main} names a running one.
 */
public enum TestCluster {
    /** The newest OpenSearch, with {@link #EU} and {@link #OLD} as remotes. */
    MAIN,
    EU,
    /** OpenSearch 2.19. */
    OLD,
    ES8,
    ES7;

    private static final Map<TestCluster, Node> NODES = new EnumMap<>(TestCluster.class);
    private static final Map<TestCluster, Session> SESSIONS = new ConcurrentHashMap<>();
    private static final Map<TestCluster, Boolean> AVAILABLE = new ConcurrentHashMap<>();
    private static final Set<TestCluster> LINKED = EnumSet.noneOf(TestCluster.class);

    public static TestCluster named(String alias) {
        return valueOf(alias.toUpperCase(Locale.ROOT));
    }

    public String alias() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean isOpenSearch() {
        return this != ES8 && this != ES7;
    }

    /** False where no installed Java can run it. Tests that use it are then skipped. */
    public boolean isAvailable() {
        return givenUrl() != null || AVAILABLE.computeIfAbsent(this, cluster -> Nodes.LAUNCHER.canRun(server()));
    }

    public URI endpoint() {
        assumeTrue(isAvailable(), () -> "no installed Java can run " + server());
        if (givenUrl() != null) {
            return URI.create(givenUrl());
        }
        synchronized (NODES) {
            Node node = node();
            if (this == MAIN && LINKED.isEmpty()) {
                List<TestCluster> remotes =
                        Stream.of(EU, OLD).filter(TestCluster::isAvailable).toList();
                remotes.forEach(TestCluster::node);
                remotes.forEach(remote -> node.link(remote.alias(), remote.node()));
                LINKED.addAll(remotes);
            }
            return node.endpoint();
        }
    }

    /** For raw requests. */
    public Admin admin() {
        return new Admin(endpoint());
    }

    /** Shared by all tests: do not close it. */
    public Session session() {
        return SESSIONS.computeIfAbsent(this, cluster -> new Session(SessionSettings.of(endpoint())));
    }

    public Answer run(String statement) {
        return run(statement, new Options());
    }

    public Answer run(String statement, Options options) {
        return Answer.of(session(), statement, options);
    }

    private String givenUrl() {
        return System.getProperty("crossq.test." + alias());
    }

    private Node node() {
        return NODES.computeIfAbsent(
                this,
                cluster -> Nodes.LAUNCHER.start(NodeSpec.of(alias(), server()).withHeap(this == MAIN ? 1024 : 512)));
    }

    private Server server() {
        return switch (this) {
            case MAIN, EU -> Nodes.LAUNCHER.newestOpenSearch();
            case OLD -> Server.OPENSEARCH_2;
            case ES8 -> Server.ELASTICSEARCH_8;
            case ES7 -> Server.ELASTICSEARCH_7;
        };
    }
}
