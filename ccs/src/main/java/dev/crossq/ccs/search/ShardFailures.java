package dev.crossq.ccs.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.ClusterException.Kind;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Wildcards;
import dev.crossq.ccs.http.Quirk;
import dev.crossq.ccs.http.ResponseException;
import dev.crossq.ccs.http.RetryableException;
import dev.crossq.ccs.http.ServerText;
import java.util.List;
import java.util.Set;

/** Finds the failures that hide behind HTTP 200. */
public final class ShardFailures {
    static final String CONTEXT_MISSING = "search_context_missing_exception";

    private ShardFailures() {}

    /** Throws the shard failures that another attempt or another request may cure, as if they had come with an error status. */
    static void throwIfRemediable(SearchScope scope, JsonNode response) {
        if (!response.has("_shards")) {
            throw new ClusterException(
                    Kind.FAILED, "the answer from " + scope.connection().endpoint() + " is not that of a search");
        }
        JsonNode failures = response.at("/_shards/failures");
        if (failures.isEmpty()) {
            return;
        }
        String message = reason(failures);
        ResponseException failure = new ResponseException(
                Kind.FAILED, message, 200, Json.object("error", Json.object("failed_shards", failures)));
        if (failure.needsSmallerPage()
                || failure.causedBy(CONTEXT_MISSING)
                || Quirk.isOverALimit(failure)
                || Quirk.RESPELT_EPOCH.explains(failure)) {
            throw failure;
        }
        if (failures.findValuesAsText("type").stream()
                .anyMatch(type -> type.endsWith("rejected_execution_exception"))) {
            throw new RetryableException(culprit(scope, failure.body()) + " is overloaded: " + message);
        }
    }

    static void report(SearchScope scope, JsonNode response, Activity activity) {
        List<String> skipped =
                SkippedClusters.any(response) ? SkippedClusters.report(scope, response, activity) : List.of();
        JsonNode shards = response.path("_shards");
        int total = shards.path("total").asInt();
        int failed = Math.max(
                shards.path("failed").asInt(), total - shards.path("successful").asInt(total));
        JsonNode failures = shards.path("failures");
        if (failed > 0 && !(failed == shards.path("failed").asInt() && areAllElsewhere(scope, failures))) {
            activity.incomplete(failed + " of " + total + " shards of " + scope.label() + " failed"
                    + (failures.isEmpty() ? "" : "; " + shard(scope, failures.get(0)) + ": " + reason(failures)));
        }
        if (response.path("timed_out").asBoolean()) {
            activity.incomplete("the search of " + scope.label() + " timed out on the cluster before it was complete");
        } else if (failed == 0 && response.at("/_clusters/partial").asInt() > 0) {
            activity.incomplete("cluster " + String.join(", ", SkippedClusters.withStatus(response, Set.of("partial")))
                    + " gave only part of its answer");
        }
        for (String cluster : scope.byCluster().keySet()) {
            if (!skipped.contains(cluster) && !Wildcards.isPattern(cluster)) {
                activity.listener().answered(cluster);
            }
        }
    }

    /** Whether only indices failed that the scope's filter leaves out anyway. */
    private static boolean areAllElsewhere(SearchScope scope, JsonNode failures) {
        return scope.reachesOthers()
                && !failures.isEmpty()
                && failures.valueStream()
                        .allMatch(failure -> failure.hasNonNull("index")
                                && !scope.has(failure.get("index").asText()));
    }

    /** The shard that an error response blames, or else the whole scope. */
    static String culprit(SearchScope scope, JsonNode error) {
        JsonNode failure = error.findPath("failed_shards").path(0);
        return shard(scope, failure);
    }

    private static String shard(SearchScope scope, JsonNode failure) {
        return failure.hasNonNull("index")
                ? "shard " + failure.path("shard").asInt() + " of " + scope.prefix()
                        + ServerText.oneLine(failure.get("index").asText())
                : scope.label();
    }

    private static String reason(JsonNode failures) {
        return ServerText.reason(failures.path(0).path("reason"));
    }
}
