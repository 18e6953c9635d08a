package dev.crossq.ccs.view;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Flavor;
import dev.crossq.ccs.http.Connection;
import dev.crossq.ccs.http.Request;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The points in time that OpenSearch may have opened for attempts whose responses were lost. They are known
 * by their keep-alive, a random number of milliseconds that a point in time keeps only until it is first searched.
 */
final class OrphanedSnapshots {
    /** With fewer marks to choose from, another client's snapshot could be taken for ours. */
    private static final long FEWEST_MARKS = 1000;

    private final boolean marked;
    private final long mark;
    private boolean suspected;

    OrphanedSnapshots(Duration keepAlive) {
        long marks = keepAlive.toMillis() / 5;
        marked = marks >= FEWEST_MARKS;
        mark = keepAlive.toMillis() - (marked ? ThreadLocalRandom.current().nextLong(1, marks) : 0);
    }

    /** The milliseconds to ask for. */
    long markedKeepAlive() {
        return mark;
    }

    /** Notes that an attempt failed but may have taken effect. */
    void suspect() {
        suspected = true;
    }

    void closeAllBut(String kept, Connection connection, Activity activity) {
        if (!marked || !suspected) {
            return;
        }
        try {
            for (JsonNode open : connection
                    .cleanUp(Request.get(PointInTimeApi.OPENSEARCH_PATH + "/_all"), activity)
                    .path("pits")) {
                String id = open.path("pit_id").asText();
                if (open.path("keep_alive").asLong() == mark && !id.equals(kept)) {
                    PointInTimeApi.close(connection, new PointInTimeApi.Handle(id, Flavor.OPENSEARCH), activity);
                }
            }
        } catch (ClusterException e) {
            // The role may not list them. They expire by themselves.
        }
    }
}
