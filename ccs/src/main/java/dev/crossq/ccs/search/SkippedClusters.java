package dev.crossq.ccs.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.ClusterNames;
import dev.crossq.ccs.Flavor;
import dev.crossq.ccs.http.Connection;
import dev.crossq.ccs.http.Request;
import dev.crossq.ccs.http.ServerText;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The remotes that a search went on without, as {@code skip_unavailable} lets it. */
public final class SkippedClusters {
    private SkippedClusters() {}

    public static boolean any(JsonNode response) {
        return response.at("/_clusters/skipped").asInt()
                        + response.at("/_clusters/failed").asInt()
                > 0;
    }

    /** The error of the first, or a missing node if the response does not tell. */
    public static JsonNode cause(JsonNode response) {
        return response.path("_clusters").findPath("failures").path(0).path("reason");
    }

    public static String message(String cluster, JsonNode cause) {
        return cluster + " did not answer and was skipped" + (cause.isObject() ? ": " + ServerText.reason(cause) : "");
    }

    /** Reports the remotes that are missing from a response, asking each in turn if it does not name them, and gives their names. */
    public static List<String> report(SearchScope scope, JsonNode response, Activity activity) {
        Map<String, String> remotes = scope.byCluster();
        remotes.remove(ClusterNames.LOCAL);
        List<String> skipped = withStatus(response, Set.of("skipped", "failed"));
        if (skipped.isEmpty() && remotes.size() > 1) {
            skipped = Outages.down(scope, activity);
        }
        String names = skipped.isEmpty() ? String.join(" or ", remotes.keySet()) : String.join(", ", skipped);
        JsonNode cause = cause(response);
        if (cause.isMissingNode() && !remotes.isEmpty()) {
            cause = askWhy(scope.connection(), String.join(",", remotes.values()), activity);
        }
        activity.incomplete(message("cluster " + names, cause));
        return skipped.isEmpty() ? List.copyOf(remotes.keySet()) : skipped;
    }

    /** Elasticsearch opens a point in time without a remote that refuses it, and tells why only in a plain search. */
    private static JsonNode askWhy(Connection connection, String remotes, Activity activity) {
        try {
            if (connection.flavor(activity) == Flavor.ELASTICSEARCH) {
                return cause(connection.json(
                        Request.search(remotes, Map.of("ccs_minimize_roundtrips", "false"), Searches.nothing()),
                        activity));
            }
        } catch (ClusterException e) {
            activity.checkRunning();
        }
        return MissingNode.getInstance();
    }

    static List<String> withStatus(JsonNode response, Set<String> statuses) {
        return response.at("/_clusters/details").properties().stream()
                .filter(cluster ->
                        statuses.contains(cluster.getValue().path("status").asText()))
                .map(Map.Entry::getKey)
                .toList();
    }
}
