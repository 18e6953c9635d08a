package dev.crossq.tests.property;

import static dev.crossq.tests.harness.TestCluster.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.ccs.ConnectionSettings;
import dev.crossq.ccs.Tasks;
import dev.crossq.dist.node.Admin;
import dev.crossq.dist.node.Node;
import dev.crossq.dist.node.NodeSpec;
import dev.crossq.engine.FileSettings;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.session.Session;
import dev.crossq.engine.session.SessionSettings;
import dev.crossq.tests.harness.Answer;
import dev.crossq.tests.harness.Nodes;
import dev.crossq.tests.harness.Options;
import dev.crossq.tests.property.LivedInWorld.Site;
import java.io.InputStream;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * On indices that have been in use, an answer is the one that plain DuckDB gives for the documents that were written.
 * {@code -Dproperty.worlds} (for each test), {@code -Dproperty.queries} (for each world) and {@code -Dproperty.seed}
 * widen the run, and {@code -Dproperty.only} runs the queries whose numbers match a pattern.
 */
class LivedInTest {
    private static final int MOST_MISMATCHES = 20;

    private final List<String> mismatches = new ArrayList<>();

    @Test
    void acrossLinkedClustersOfMixedVersions() throws SQLException {
        Admin main = MAIN.admin();
        List<Site> sites = new ArrayList<>(List.of(new Site("", main, 0, null)));
        Stream.of(EU, OLD)
                .filter(remote -> remote.isAvailable())
                .forEach(remote -> sites.add(new Site(remote.alias() + ":", remote.admin(), 0, main)));
        check(MAIN.session(), sites, 0);
    }

    @Test
    void onElasticsearch() throws SQLException {
        try (Session session = new Session(new SessionSettings(
                ConnectionSettings.of(ES8.endpoint()),
                Map.of("es7", ConnectionSettings.of(ES7.endpoint())),
                null,
                InputStream.nullInputStream(),
                FileSettings.DEFAULT))) {
            check(session, List.of(new Site("", ES8.admin(), 0, null), new Site("es7:", ES7.admin(), 0, null)), 1000);
        }
    }

    @Test
    void onTwoNodesWithReplicas() throws SQLException {
        try (Node first = Nodes.LAUNCHER.start(member("first", "[]"));
                Node second = Nodes.LAUNCHER.start(member("second", first.transportAddress()));
                Session session = new Session(SessionSettings.of(second.endpoint()))) {
            Admin admin = new Admin(first.endpoint());
            admin.send("GET", "/_cluster/health?wait_for_nodes=2&timeout=2m", null);
            // Searches then alternate between the copies of a shard.
            admin.send(
                    "PUT",
                    "/_cluster/settings",
                    "{\"persistent\": {\"cluster.routing.use_adaptive_replica_selection\": false}}");
            check(session, List.of(new Site("", admin, 1, null)), 2000);
            checkStoredOrderIsSteady(session, admin);
        }
    }

    /** Writes that race are stored in another order by each copy of a shard. */
    private static void checkStoredOrderIsSteady(Session session, Admin admin) {
        admin.send(
                "PUT",
                "/raced?wait_for_active_shards=all",
                "{\"mappings\": {\"properties\": {\"n\": {\"type\": \"long\"}}}}");
        IntStream.range(0, 8)
                .mapToObj(n -> Tasks.start(() ->
                        admin.send("POST", "/raced/_bulk", ("{\"index\": {}}\n{\"n\": " + n + "}\n").repeat(100))))
                .toList()
                .forEach(CompletableFuture::join);
        admin.send("POST", "/raced/_refresh", null);
        for (String stages : List.of("head 1 | fields _id", "stats first(_id) by n", "fields _id")) {
            assertThat(Stream.generate(() -> Answer.of(session, "source=raced | " + stages, new Options().pageSize(300))
                                    .rows())
                            .limit(4)
                            .distinct()
                            .count())
                    .as("different answers to " + stages)
                    .isOne();
        }
    }

    private static NodeSpec member(String name, String seeds) {
        return NodeSpec.of(name, Nodes.LAUNCHER.newestOpenSearch())
                .withSetting("cluster.name", "pair")
                .withSetting("discovery.type", "zen")
                .withSetting("discovery.seed_hosts", seeds)
                .withSetting("cluster.initial_cluster_manager_nodes", "first");
    }

    /** @param offset gives each test other worlds */
    private void check(Session session, List<Site> sites, int offset) throws SQLException {
        long first = Long.getLong("property.seed", offset + 1);
        int queries = Integer.getInteger("property.queries", 20);
        String only = System.getProperty("property.only", ".*");
        int compared = 0;
        for (long seed = first; seed < first + Integer.getInteger("property.worlds", 1); seed++) {
            try (LivedInWorld world = new LivedInWorld(seed, sites);
                    Oracle oracle = new Oracle()) {
                world.load();
                oracle.load("events", Events.COLUMNS + ", _index VARCHAR", world.rows());
                for (int number = 0; number < queries && mismatches.size() < MOST_MISMATCHES; number++) {
                    if (String.valueOf(number).matches(only)) {
                        compare(session, world, oracle, seed, number);
                        compared++;
                    }
                }
            }
            System.out.println(
                    "seed " + seed + ": " + mismatches.size() + " of " + compared + " answers differ so far");
        }
        assertThat(mismatches).isEmpty();
    }

    private void compare(Session session, LivedInWorld world, Oracle oracle, long seed, int number)
            throws SQLException {
        Random random = new Random(new Random(seed << 32 | number).nextLong());
        LogQueryMaker maker = new LogQueryMaker(random, world);
        LogQueryMaker.Query query = number == 0 || number == 3 ? maker.everyRow() : maker.make();
        Options options = switch (number % 10) {
            case 3, 6 -> new Options().pageSize(900);
            case 9 -> new Options().pushdown(false);
            default -> new Options();
        };
        List<String> actual;
        try {
            actual = lines(Answer.of(session, query.statement(), options).rows(), query.ordered());
        } catch (QueryException e) {
            actual = List.of(e.getMessage());
        }
        String difference = Oracle.difference(lines(oracle.rows(query.sql()), query.ordered()), actual);
        if (difference != null) {
            mismatches.add("\nseed %d, query %d: %s\n  %s".formatted(seed, number, query.statement(), difference));
            System.out.println(mismatches.get(mismatches.size() - 1));
        }
    }

    private static List<String> lines(List<List<Object>> rows, boolean ordered) {
        Stream<String> lines = rows.stream()
                .map(row ->
                        SameAnswerTest.text(row.stream().map(LivedInTest::plain).toList()));
        return (ordered ? lines : lines.sorted()).toList();
    }

    /** The oracle has times as milliseconds, and does not know whether a lone value was stored as an array. */
    private static Object plain(Object value) {
        if (value instanceof List<?> list && list.size() == 1) {
            return list.get(0);
        }
        if (value instanceof Float number) {
            return number.doubleValue();
        }
        return value instanceof Instant time ? time.toEpochMilli() : value;
    }
}
