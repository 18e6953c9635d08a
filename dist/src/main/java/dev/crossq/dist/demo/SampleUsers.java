package dev.crossq.dist.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The invented accounts that the logs refer to. */
final class SampleUsers {
    static final int COUNT = 2_000;
    static final String MAPPINGS = """
            {"properties": {"user": {"type": "keyword"}, "plan": {"type": "keyword"}, "age": {"type": "integer"},
              "signup": {"type": "date"}, "email": {"type": "keyword"}}}""";
    private static final List<String> PLANS = List.of("free", "free", "free", "free", "pro", "pro", "team");

    private SampleUsers() {}

    static String name(int number) {
        return "u" + String.valueOf(1_000_000 + number).substring(1);
    }

    static Stream<JsonNode> all(Instant now) {
        Random random = new Random(1);
        return IntStream.range(0, COUNT).mapToObj(number -> {
            ObjectNode user = Json.object()
                    .put("user", name(number))
                    .put("plan", PLANS.get(random.nextInt(PLANS.size())))
                    .put(
                            "signup",
                            now.truncatedTo(ChronoUnit.DAYS)
                                    .minus(random.nextInt(1, 1000), ChronoUnit.DAYS)
                                    .toString())
                    .put("email", name(number) + "@example." + (number % 3 == 0 ? "org" : "com"));
            return random.nextInt(10) == 0 ? user : user.put("age", random.nextInt(18, 80));
        });
    }
}
