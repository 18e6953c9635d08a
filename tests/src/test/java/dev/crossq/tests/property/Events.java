package dev.crossq.tests.property;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Random;

/** Makes log events, first as the values that a query should see and then as a shipper might spell them. */
final class Events {
    /** The columns of an event. Its time is in milliseconds. */
    static final String COLUMNS =
            "id BIGINT, ts BIGINT, service VARCHAR, level VARCHAR, status BIGINT, bytes BIGINT, ratio DOUBLE, client VARCHAR,"
                    + " path VARCHAR, tags VARCHAR[], codes BIGINT[], zone VARCHAR, message VARCHAR";

    static final Instant START = Instant.parse("2026-03-01T00:00:00Z");
    static final List<String> SERVICES = List.of("auth", "cart", "Cart", "search", "pay", "mail", "média", "gateway");
    static final List<String> LEVELS = List.of("INFO", "INFO", "INFO", "INFO", "WARN", "DEBUG", "ERROR");
    static final List<String> TAGS = List.of("prod", "canary", "eu", "slow", "retry");
    static final List<String> ZONES = List.of("north", "south", "east");
    static final List<String> MESSAGES = List.of(
            "done",
            "Done",
            "retry after timeout",
            "Retry after timeouts: 3",
            "gave up after time-out",
            "pool of 8 resized",
            "--");
    /** Every {@code ignore_above}. A value with {@link #LONG_TAIL} is over it. */
    static final int LONGEST = 16;

    static final String LONG_TAIL = "-with-a-long-tail";
    private static final List<Integer> STATUSES = List.of(200, 200, 200, 200, 201, 301, 404, 500, 503);

    private final Random random;

    Events(Random random) {
        this.random = random;
    }

    /** @param odd whether the event may have over-long values and arrays that repeat a value */
    ObjectNode make(long id, int day, boolean odd) {
        ObjectNode event = Json.object().put("id", id).put("service", pick(SERVICES));
        if (chance(99)) {
            // Some fall on a whole minute, where they tie and meet the edges of spans.
            long millis = chance(10) ? random.nextInt(1440) * 60_000L : random.nextInt(86_400_000);
            event.put("ts", START.plus(Duration.ofDays(day)).toEpochMilli() + millis);
        }
        if (chance(97)) {
            event.put("level", pick(LEVELS));
        }
        if (chance(70)) {
            event.put("status", pick(STATUSES)).put("bytes", random.nextInt(1 << (4 + random.nextInt(14))));
            event.put("path", sometimesLong("/p/" + random.nextInt(1 + random.nextInt(60)), odd));
        }
        if (chance(50)) {
            event.put("ratio", random.nextInt(400) / 4.0 - 20);
        }
        if (chance(80)) {
            event.put("message", pick(MESSAGES));
        }
        if (chance(12)) {
            event.put("client", sometimesLong("c" + random.nextInt(1 + random.nextInt(300)), odd));
        }
        if (chance(40)) {
            ArrayNode tags = event.putArray("tags");
            random.ints(0, TAGS.size())
                    .limit(1 + random.nextInt(3))
                    .distinct()
                    .forEach(tag -> tags.add(sometimesLong(TAGS.get(tag), odd)));
            if (odd && chance(3)) {
                tags.add(tags.get(0));
            }
        }
        if (chance(20)) {
            random.ints(1 + random.nextInt(3), -2, 9).forEach(event.putArray("codes")::add);
        }
        return chance(60) ? event.put("zone", pick(ZONES)) : event;
    }

    /** The same values in one of the ways that a cluster accepts. */
    ObjectNode spelt(ObjectNode event) {
        ObjectNode document = event.deepCopy();
        if (event.has("ts") && chance(80)) {
            ZoneOffset offset = ZoneOffset.ofHours(chance(80) ? 0 : -5);
            Instant time = Instant.ofEpochMilli(event.get("ts").asLong());
            document.put("ts", DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.atOffset(offset)));
        }
        if (event.has("bytes") && chance(5)) {
            document.put("bytes", event.get("bytes").asText());
        }
        for (String name : List.of("tags", "codes")) {
            JsonNode values = event.path(name);
            if (values.size() == 1 && chance(50)) {
                document.set(name, values.get(0));
            } else if (values.isEmpty() && chance(5)) {
                document.putArray(name);
            }
        }
        return !event.has("client") && chance(5) ? document.putNull("client") : document;
    }

    private String sometimesLong(String text, boolean odd) {
        return odd && chance(3) ? text + LONG_TAIL : text;
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
