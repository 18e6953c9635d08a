package dev.crossq.tests.benchmark;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.dist.node.Admin;
import java.time.Duration;
import java.time.Instant;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded requests and their users. Unlike the demo's story it scales: there is a user for every ten requests. */
final class WebLogs {
    private static final String LOG_FIELDS = """
            {"@timestamp": {"type": "date"}, "service": {"type": "keyword"}, "host": {"type": "keyword"},
             "method": {"type": "keyword"}, "path": {"type": "keyword"}, "status": {"type": "integer"},
             "latency": {"type": "double"}, "bytes": {"type": "long"}, "user": {"type": "keyword"},
             "client": {"type": "ip"}, "message": {"type": "text"},
             "geo": {"properties": {"country": {"type": "keyword"}}}}""";
    private static final String USER_FIELDS = """
            {"user": {"type": "keyword"}, "plan": {"type": "keyword"}, "age": {"type": "integer"}}""";
    private static final Instant START = Instant.parse("2026-03-02T00:00:00Z");
    private static final Duration SPAN = Duration.ofDays(7);

    private final Random random;

    WebLogs(int seed) {
        random = new Random(seed);
    }

    void loadLogs(Admin node, int rows) {
        load(
                node,
                "logs",
                2,
                LOG_FIELDS,
                IntStream.range(0, rows)
                        .mapToObj(row -> request(
                                START.plusMillis(SPAN.toMillis() * row / rows), random.nextInt(usersFor(rows)))));
    }

    void loadUsers(Admin node, int logRows) {
        load(
                node,
                "users",
                1,
                USER_FIELDS,
                IntStream.range(0, usersFor(logRows))
                        .mapToObj(user -> Json.object()
                                .put("user", "u" + user)
                                .put("plan", pick("free", "free", "pro", "team"))
                                .put("age", random.nextInt(18, 80))));
    }

    private static int usersFor(int logRows) {
        return Math.max(1, logRows / 10);
    }

    private ObjectNode request(Instant time, int user) {
        String service = pick("auth", "cart", "catalog", "checkout", "mail", "payment", "search", "stock");
        int percent = random.nextInt(100);
        int status = percent < 2 ? 500 : percent < 4 ? 503 : percent < 10 ? 404 : 200;
        ObjectNode log = Json.object()
                .put("@timestamp", time.toString())
                .put("service", service)
                .put("host", "web-" + random.nextInt(128))
                .put("method", pick("GET", "GET", "GET", "POST", "PUT"))
                .put("path", "/" + service + "/" + (int) (10_000 * Math.pow(random.nextDouble(), 4)))
                .put("status", status)
                .put("latency", Math.round(6_000 * Math.exp(random.nextGaussian())) / 100.0)
                .put("bytes", (long) (4_000 * Math.exp(random.nextGaussian())))
                .put("user", "u" + user)
                .put("client", "10." + random.nextInt(256) + "." + random.nextInt(256) + "." + random.nextInt(256))
                .put(
                        "message",
                        (status == 200 ? "served" : pick("upstream timeout", "refused", "gave up")) + " order="
                                + random.nextInt(10_000_000) + " code=E" + random.nextInt(10, 60));
        log.putObject("geo").put("country", pick("BR", "CA", "DE", "ES", "FR", "GB", "JP", "US"));
        return log;
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static void load(Admin node, String index, int shards, String fields, Stream<ObjectNode> documents) {
        node.send("PUT", "/" + index, """
                {"settings": {"number_of_shards": %s, "number_of_replicas": 0, "refresh_interval": -1},
                 "mappings": {"properties": %s}}""".formatted(shards, fields));
        node.addDocuments(index, documents.map(Json::text).iterator());
        // Or the cluster would still be merging while it is timed.
        node.send("POST", "/" + index + "/_forcemerge", null);
        node.send("POST", "/" + index + "/_refresh", null);
    }
}
