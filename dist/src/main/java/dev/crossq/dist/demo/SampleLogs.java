package dev.crossq.dist.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A day of requests to an invented shop, the same at each start but for the clock. Two things are there to be found: a bad
 * release of checkout in Europe, and one client guessing passwords in America.
 */
final class SampleLogs {
    /** {@code retries} and {@code cache} are left unmapped on purpose. */
    static final String MAPPINGS = """
            {"dynamic": false, "properties": {
              "@timestamp": {"type": "date"}, "service": {"type": "keyword"}, "host": {"type": "keyword"},
              "release": {"type": "keyword"}, "method": {"type": "keyword"}, "path": {"type": "keyword"},
              "status": {"type": "integer"}, "latency": {"type": "double"}, "bytes": {"type": "long"},
              "user": {"type": "keyword"}, "client": {"type": "ip"}, "message": {"type": "text"},
              "geo": {"properties": {"country": {"type": "keyword"}, "city": {"type": "keyword"}}},
              "tags": {"type": "keyword"}}}""";

    private record Service(String name, String release, String method, double medianLatency) {}

    private record Place(String country, String city) {}

    private record Outcome(int status, String text, double slowdown) {}

    private static final Service CATALOG = new Service("catalog", "5.1.0", "GET", 18);
    private static final Service SEARCH = new Service("search", "3.7.2", "GET", 60);
    private static final Service AUTH = new Service("auth", "1.9.4", "POST", 35);
    private static final Service CHECKOUT = new Service("checkout", "2.4.0", "POST", 120);
    private static final List<Service> TRAFFIC = List.of(
            CATALOG,
            CATALOG,
            CATALOG,
            SEARCH,
            SEARCH,
            AUTH,
            CHECKOUT,
            CHECKOUT,
            new Service("cart", "4.0.3", "PUT", 25),
            new Service("payment", "7.2.1", "POST", 240));

    private final Random random;
    private final String region;
    private final List<Place> places;
    private final Instant now;

    private SampleLogs(String region, List<Place> places, Instant now) {
        this.random = new Random(region.hashCode());
        this.region = region;
        this.places = places;
        this.now = now.truncatedTo(ChronoUnit.MILLIS);
    }

    static Stream<JsonNode> america(Instant now) {
        return new SampleLogs(
                        "us",
                        List.of(
                                new Place("US", "Chicago"),
                                new Place("US", "Seattle"),
                                new Place("US", "Austin"),
                                new Place("CA", "Toronto"),
                                new Place("BR", "São Paulo"),
                                new Place("JP", "Osaka")),
                        now)
                .day(20_000);
    }

    static Stream<JsonNode> europe(Instant now) {
        return new SampleLogs(
                        "eu",
                        List.of(
                                new Place("DE", "Berlin"),
                                new Place("DE", "Köln"),
                                new Place("FR", "Lyon"),
                                new Place("GB", "Leeds"),
                                new Place("ES", "Málaga")),
                        now)
                .day(12_000);
    }

    /** Traffic swells and ebbs once in the day. */
    private Stream<JsonNode> day(int requests) {
        return IntStream.range(0, requests).mapToObj(i -> {
            double left = 1 - (i + random.nextDouble()) / requests;
            return request(24 * (left - Math.sin(2 * Math.PI * left) / 12));
        });
    }

    private JsonNode request(double hoursAgo) {
        Service service = pick(TRAFFIC);
        int host = random.nextInt(1, 7);
        int user = (int) (SampleUsers.COUNT * Math.pow(random.nextDouble(), 2));
        boolean badRelease =
                region.equals("eu") && service.equals(CHECKOUT) && host <= 4 && hoursAgo > 1.5 && hoursAgo < 4.5;
        boolean guessing =
                region.equals("us") && service.equals(AUTH) && hoursAgo > 9 && hoursAgo < 11 && random.nextInt(4) > 0;
        Outcome outcome = guessing
                ? new Outcome(401, "wrong password", 1)
                : badRelease && random.nextInt(5) > 0
                        ? new Outcome(503, "connection pool exhausted", 25)
                        : usualOutcome();
        Place place = places.get(user % places.size());

        ObjectNode log = Json.object()
                .put(
                        "@timestamp",
                        now.minusMillis((long) (hoursAgo * 3_600_000)).toString())
                .put("service", service.name())
                .put("host", region + "-web-" + host)
                .put("release", badRelease ? "2.4.1" : service.release())
                .put("method", service.method())
                .put("path", "/" + service.name() + "/" + (int) (200 * Math.pow(random.nextDouble(), 3)))
                .put("status", outcome.status())
                .put("latency", Math.round(100 * logNormal(service.medianLatency() * outcome.slowdown())) / 100.0)
                .put("bytes", (long) logNormal(outcome.status() == 200 ? 4_000 : 200))
                .put(
                        "client",
                        guessing
                                ? "203.0.113.66"
                                : "10." + user % places.size() + "." + user / 250 + "." + (1 + user % 250))
                .put(
                        "message",
                        outcome.text() + " order=" + random.nextInt(100_000, 1_000_000) + " code=E" + outcome.status());
        if (!service.method().equals("GET") || random.nextInt(4) > 0) {
            log.put("user", SampleUsers.name(user));
        }
        log.putObject("geo").put("country", place.country()).put("city", place.city());
        ArrayNode tags = log.putArray("tags").add(user % 3 == 0 ? "mobile" : "web");
        if (badRelease || user % 20 == 0) {
            tags.add(badRelease ? "canary" : "beta");
        }
        log.put("retries", outcome.status() >= 500 ? random.nextInt(1, 4) : 0);
        return service.method().equals("GET") ? log.put("cache", random.nextInt(4) > 0 ? "hit" : "miss") : log;
    }

    private Outcome usualOutcome() {
        int perMille = random.nextInt(1000);
        if (perMille < 8) {
            return new Outcome(500, "unexpected error", 2);
        }
        if (perMille < 12) {
            return new Outcome(504, "upstream timeout", 30);
        }
        if (perMille < 50) {
            return new Outcome(404, "not found", 0.3);
        }
        return perMille < 70 ? new Outcome(301, "moved", 0.2) : new Outcome(200, "served", 1);
    }

    private double logNormal(double median) {
        return median * Math.exp(0.6 * random.nextGaussian());
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
