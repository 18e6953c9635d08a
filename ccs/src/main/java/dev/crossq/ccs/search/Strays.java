package dev.crossq.ccs.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.http.Connection;
import dev.crossq.ccs.http.Request;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Opens a point in time on OpenSearch, and closes those whose ids were lost with a response on the way. They are known
 * by their keep-alive, a random number of milliseconds that a point in time keeps only until it is first searched.
 */
final class Strays {
    private static final String PATH = "/_search/point_in_time";
    /** With fewer marks to choose from, another client's snapshot could be taken for ours. */
    private static final long FEWEST_MARKS = 1000;

    private Strays() {}

    /** The new id, or an empty one if the cluster gave none. */
    static String open(SearchScope scope, Duration keepAlive, Activity activity) {
        long marks = keepAlive.toMillis() / 5;
        long mark = keepAlive.toMillis()
                - (marks < FEWEST_MARKS ? 0 : ThreadLocalRandom.current().nextLong(1, marks));
        Request request = new Request(
                "POST",
                "/" + scope.expression() + PATH,
                Map.of(
                        "keep_alive",
                        mark + "ms",
                        "allow_partial_pit_creation",
                        Boolean.toString(activity.allowsPartial())),
                null);
        AtomicBoolean inDoubt = new AtomicBoolean();
        String id = "";
        try {
            id = scope.connection()
                    .json(request, activity, () -> inDoubt.set(true))
                    .path("pit_id")
                    .asText();
            return id;
        } finally {
            if (inDoubt.get() && marks >= FEWEST_MARKS) {
                closeOthers(scope.connection(), mark, id, activity);
            }
        }
    }

    private static void closeOthers(Connection connection, long mark, String kept, Activity activity) {
        try {
            for (JsonNode open : connection
                    .cleanUp(new Request("GET", PATH + "/_all", Map.of(), null), activity)
                    .path("pits")) {
                if (open.path("keep_alive").asLong() == mark
                        && !open.path("pit_id").asText().equals(kept)) {
                    connection.cleanUp(
                            new Request("DELETE", PATH, Map.of(), Json.object("pit_id", open.path("pit_id"))),
                            activity);
                }
            }
        } catch (ClusterException e) {
            // The role may not list them. They expire by themselves.
        }
    }
}
