package dev.crossq.tests.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.dist.node.Admin;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded application logs as a cluster in use holds them: daily indices, a wide and sparse mapping that drifts, and deletions. */
final class AppLogs {
    static final String PATTERN = "app-*";

    private static final int DAYS = 20;
    private static final int UNUSED_FIELDS = 850;
    private static final LocalDate FIRST_DAY = LocalDate.of(2026, 3, 1);
    private static final List<String> SERVICES =
            List.of("auth", "cart", "catalog", "checkout", "mail", "payment", "search", "stock");
    private static final List<String> KEYWORDS =
            List.of("log.level", "service.name", "host.name", "user.name", "url.path", "error.type", "trace.id");

    private final Random random;

    AppLogs(int seed) {
        random = new Random(seed);
    }

    void load(Admin node, int rows) {
        int daily = Math.max(1, rows / DAYS);
        for (int day = 0; day < DAYS; day++) {
            LocalDate date = FIRST_DAY.plusDays(day);
            String index = "app-" + date.toString().replace('-', '.');
            ObjectNode settings = Json.object().put("number_of_replicas", 0).put("mapping.total_fields.limit", 2000);
            node.send(
                    "PUT",
                    "/" + index,
                    Json.text(Json.object("settings", settings).set("mappings", mapping(day))));
            Instant midnight = date.atStartOfDay(ZoneOffset.UTC).toInstant();
            node.addDocuments(
                    index,
                    IntStream.range(0, daily)
                            .mapToObj(row -> Json.text(event(midnight.plusMillis(86_400_000L * row / daily))))
                            .iterator());
            if (day % 4 == 1) {
                node.call("DELETE", "/" + index + "/_doc/0?refresh=true", null);
            }
        }
    }

    private static JsonNode mapping(int day) {
        ObjectNode fields = Json.object();
        Map.of(
                        "@timestamp", "date",
                        "message", "text",
                        "event.duration", "long",
                        "http.response.status_code", day < DAYS / 2 ? "integer" : "long")
                .forEach((name, type) -> fields.putObject(name).put("type", type));
        Stream.concat(
                        KEYWORDS.stream(),
                        IntStream.range(0, UNUSED_FIELDS + day / 5)
                                .mapToObj(i -> "plugin" + i / 25 + ".setting" + i % 25))
                .forEach(name -> fields.putObject(name).put("type", "keyword").put("ignore_above", 1024));
        return Json.object("properties", fields);
    }

    private ObjectNode event(Instant time) {
        String service = SERVICES.get(random.nextInt(SERVICES.size()));
        ObjectNode event = Json.object().put("@timestamp", time.toString());
        event.putObject("service").put("name", service);
        event.putObject("host").put("name", "node-" + random.nextInt(50));
        boolean request = random.nextInt(3) > 0;
        boolean failed = request && random.nextInt(25) == 0;
        event.putObject("log").put("level", failed ? "ERROR" : "INFO");
        if (!request) {
            return event.put(
                    "message",
                    (random.nextInt(6) == 0 ? "lease lost, asking again in " : "batch stored in ") + random.nextInt(900)
                            + "ms");
        }
        String path = "/" + service + "/" + (int) (20_000 * Math.pow(random.nextDouble(), 6));
        event.putObject("url").put("path", path);
        event.putObject("http").putObject("response").put("status_code", failed ? 500 : 200);
        event.putObject("event").put("duration", (long) (8e7 * Math.exp(random.nextGaussian())));
        event.putObject("trace").put("id", Long.toHexString(random.nextLong()));
        if (random.nextInt(3) == 0) {
            event.putObject("user").put("name", "u" + random.nextInt(80_000));
        }
        if (failed) {
            event.putObject("error").put("type", "Failure" + random.nextInt(6));
        }
        return event.put("message", "served " + path);
    }
}
