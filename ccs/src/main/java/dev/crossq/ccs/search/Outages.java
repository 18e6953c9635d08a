package dev.crossq.ccs.search;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.ClusterNames;
import dev.crossq.ccs.http.Request;
import dev.crossq.ccs.http.ResponseException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds out which clusters are down, and lets a statement that allows partial answers go on without them. */
public final class Outages {
    private Outages() {}

    /** The scope's remotes that do not answer a search now. */
    public static List<String> down(SearchScope scope, Activity activity) {
        return scope.byCluster().entrySet().stream()
                .filter(part -> part.getValue().contains(":") && isDown(scope, part.getValue(), activity))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static boolean isDown(SearchScope scope, String expression, Activity activity) {
        try {
            return SkippedClusters.any(
                    scope.connection().json(Request.search(expression, Map.of(), Searches.nothing()), activity));
        } catch (ResponseException e) {
            return true;
        }
    }

    /** What is left to search after a failure that was due to some of the remotes, or null if it was not. */
    static @Nullable SearchScope survivors(SearchScope scope, ResponseException failure, Activity activity) {
        Map<String, String> parts = scope.byCluster();
        if (!activity.allowsPartial() || failure.status() < 500 || failure.needsSmallerPage() || parts.size() == 1) {
            return null;
        }
        List<String> down = down(scope, activity);
        if (down.isEmpty() || down.size() == parts.size()) {
            return null;
        }
        down.forEach(cluster -> activity.incomplete("cluster " + cluster + " did not answer: " + failure.getMessage()));
        parts.keySet().removeAll(down);
        return scope.only(parts.keySet());
    }

    /** Turns the failure of one cluster other than the main one into a warning where that is allowed, or else throws it. */
    public static void tolerate(SearchScope scope, ClusterException failure, Activity activity) {
        activity.checkRunning();
        Set<String> clusters = scope.byCluster().keySet();
        if (!activity.allowsPartial()
                || failure.kind() != ClusterException.Kind.FAILED
                || failure.needsSmallerPage()
                || failure instanceof SnapshotLost
                || failure instanceof IndexChanged
                || failure instanceof NoPointInTime
                || clusters.size() > 1
                || clusters.contains(ClusterNames.LOCAL)) {
            throw failure;
        }
        activity.incomplete("cluster " + clusters.iterator().next() + " stopped answering: " + failure.getMessage());
    }
}
