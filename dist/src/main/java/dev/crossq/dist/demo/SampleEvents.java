package dev.crossq.dist.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The application logs of the shop's pods, in the Elastic Common Schema: three hours of them, and more for as long as
 * the demo runs. A bad release of checkout went to two pods in each region 40 minutes before the start, and is still
 * there. Two hours before the start, the search service fell silent for 25 minutes.
 */
final class SampleEvents {
    static final String MAPPINGS = """
            {"properties": {
              "@timestamp": {"type": "date"}, "message": {"type": "text"},
              "log": {"properties": {"level": {"type": "keyword"}}},
              "service": {"properties": {"name": {"type": "keyword"}, "version": {"type": "keyword"}}},
              "cloud": {"properties": {"region": {"type": "keyword"}}},
              "kubernetes": {"properties": {"pod": {"properties": {"name": {"type": "keyword"}}}}},
              "http": {"properties": {"request": {"properties": {"method": {"type": "keyword"}}},
                "response": {"properties": {"status_code": {"type": "integer"}}}}},
              "url": {"properties": {"path": {"type": "keyword"}}},
              "event": {"properties": {"duration": {"type": "long"}}},
              "user": {"properties": {"id": {"type": "keyword"}}},
              "trace": {"properties": {"id": {"type": "keyword"}}},
              "error": {"properties": {"type": {"type": "keyword"}, "stack_trace": {"type": "text"}}}}}""";

    private static final Duration HISTORY = Duration.ofHours(3);
    private static final int PODS = 5;

    private record Service(String name, String version, String method, String path, List<String> successes) {}

    /** {@code cause} is the top of a stack trace, or nothing. */
    private record Outcome(int status, String level, String message, String cause) {}

    private static final Service CHECKOUT = new Service(
            "checkout",
            "2.4.2",
            "POST",
            "/orders",
            List.of("order %d placed", "order %d priced", "coupon applied to order %d"));
    private static final Service SEARCH = new Service(
            "search", "3.7.2", "GET", "/search", List.of("query %d answered", "query %d answered from the cache"));
    private static final List<Service> TRAFFIC = List.of(
            CHECKOUT,
            CHECKOUT,
            SEARCH,
            SEARCH,
            new Service(
                    "catalog",
                    "5.1.0",
                    "GET",
                    "/products",
                    List.of("product %d shown", "stock of product %d looked up")),
            new Service("cart", "4.0.3", "PUT", "/cart", List.of("cart %d updated", "cart %d merged")),
            new Service("payment", "7.2.1", "POST", "/charges", List.of("charge %d authorized")));

    private static final List<Outcome> OF_BAD_RELEASE = List.of(
            new Outcome(503, "WARN", "order %d shed: all 10 database connections are in use", ""),
            new Outcome(500, "ERROR", "could not save order %d", """
                    java.sql.SQLTransientConnectionException: no connection became free in 3000 ms
                    \tat shop.db.Pool.borrow(Pool.java:112)
                    \tat shop.checkout.CouponRepository.findEach(CouponRepository.java:47)
                    \tat shop.checkout.Pricing.applyCoupons(Pricing.java:203)
                    """));
    private static final Outcome TIMEOUT = new Outcome(504, "ERROR", "request %d hit a timeout upstream", """
            java.net.SocketTimeoutException: Read timed out
            \tat shop.http.Client.send(Client.java:88)
            """);

    private final Random random;
    private final String region;
    private final Instant start;

    SampleEvents(String region, Instant start) {
        this.random = new Random(region.hashCode());
        this.region = region;
        this.start = start;
    }

    /** About one a second. */
    Stream<JsonNode> history() {
        return LongStream.range(0, HISTORY.toSeconds())
                .mapToObj(second -> at(start.minus(HISTORY).plusMillis(1000 * second + random.nextInt(1000))))
                .flatMap(Optional::stream);
    }

    Optional<JsonNode> at(Instant time) {
        Service service = TRAFFIC.get(random.nextInt(TRAFFIC.size()));
        long minutesAgo = Duration.between(time, start).toMinutes();
        if (service.equals(SEARCH) && minutesAgo >= 95 && minutesAgo < 120) {
            return Optional.empty();
        }
        int pod = random.nextInt(PODS);
        boolean badRelease = service.equals(CHECKOUT) && pod < 2 && minutesAgo < 40;
        String version = badRelease ? "2.5.0" : service.version();
        Outcome outcome =
                badRelease && random.nextInt(4) > 0 ? OF_BAD_RELEASE.get(random.nextInt(2)) : usualOutcome(service);

        ObjectNode event = Json.object()
                .put("@timestamp", time.truncatedTo(ChronoUnit.MILLIS).toString())
                .put("message", outcome.message().formatted(random.nextInt(100_000, 1_000_000)));
        event.putObject("log").put("level", outcome.level());
        event.putObject("service").put("name", service.name()).put("version", version);
        event.putObject("cloud").put("region", region);
        event.putObject("kubernetes")
                .putObject("pod")
                .put(
                        "name",
                        service.name() + "-"
                                + HexFormat.of()
                                        .toHexDigits(new Random(Objects.hash(region, version, pod)).nextLong(), 5));
        ObjectNode http = event.putObject("http");
        http.putObject("request").put("method", service.method());
        http.putObject("response").put("status_code", outcome.status());
        event.putObject("url").put("path", service.path());
        event.putObject("event").put("duration", (long)
                ((outcome.cause().isEmpty() ? 4e7 : 3e9) * Math.exp(0.4 * random.nextGaussian())));
        event.putObject("user").put("id", SampleUsers.name(random.nextInt(SampleUsers.COUNT)));
        event.putObject("trace").put("id", HexFormat.of().toHexDigits(random.nextLong()));
        if (!outcome.cause().isEmpty()) {
            event.putObject("error")
                    .put("type", outcome.cause().substring(0, outcome.cause().indexOf(':')))
                    .put("stack_trace", outcome.cause() + """
                            \tat shop.%s.Handler.handle(Handler.java:61)
                            \tat shop.http.Router.dispatch(Router.java:140)
                            \tat shop.http.Worker.run(Worker.java:35)
                            \tat java.base/java.lang.Thread.run(Thread.java:840)""".formatted(service.name()));
        }
        return Optional.of(event);
    }

    private Outcome usualOutcome(Service service) {
        int perMille = random.nextInt(1000);
        if (perMille < 5) {
            return TIMEOUT;
        } else if (perMille < 60) {
            return new Outcome(400, "WARN", "request %d refused: a field is missing", "");
        }
        return new Outcome(
                perMille % 3 == 0 ? 201 : 200,
                perMille < 350 ? "DEBUG" : "INFO",
                service.successes().get(random.nextInt(service.successes().size())),
                "");
    }
}
