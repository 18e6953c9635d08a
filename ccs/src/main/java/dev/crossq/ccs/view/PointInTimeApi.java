package dev.crossq.ccs.view;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.ClusterException.Kind;
import dev.crossq.ccs.Flavor;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.http.Connection;
import dev.crossq.ccs.http.Quirk;
import dev.crossq.ccs.http.Request;
import dev.crossq.ccs.http.ResponseException;
import dev.crossq.ccs.search.NoPointInTime;
import dev.crossq.ccs.search.SearchScope;
import dev.crossq.ccs.search.Searches;
import java.time.Duration;
import java.util.Map;
import java.util.Set;

/** The requests that open and close a point in time, which differ by product. */
final class PointInTimeApi {
    static final String OPENSEARCH_PATH = "/_search/point_in_time";

    /** An open point in time, and the product whose API gave it. */
    record Handle(String id, Flavor flavor) {}

    private PointInTimeApi() {}

    /** @throws NoPointInTime if the cluster or the role has none */
    static Handle open(SearchScope scope, Flavor likeliest, Duration keepAlive, Activity activity) {
        try {
            return openAs(likeliest, scope, keepAlive, activity);
        } catch (ResponseException e) {
            if (Quirk.EMPTY_POINT_IN_TIME.explains(e)) {
                throw new ClusterException(Kind.FAILED, "no shard of " + scope.label() + " is available", e);
            }
            if (isUnknownApi(e)) {
                try {
                    // A proxy or a compatibility mode may have hidden which product this is.
                    return openAs(
                            likeliest == Flavor.OPENSEARCH ? Flavor.ELASTICSEARCH : Flavor.OPENSEARCH,
                            scope,
                            keepAlive,
                            activity);
                } catch (ResponseException alsoRefused) {
                    e.addSuppressed(alsoRefused);
                }
            }
            throw explain(scope, e);
        }
    }

    private static Handle openAs(Flavor flavor, SearchScope scope, Duration keepAlive, Activity activity) {
        String id = flavor == Flavor.OPENSEARCH
                ? openOnOpenSearch(scope, keepAlive, activity)
                : openOnElasticsearch(scope, keepAlive, activity);
        if (id.isEmpty()) {
            throw new ClusterException(Kind.FAILED, "the cluster gave no id for the point in time on " + scope.label());
        }
        return new Handle(id, flavor);
    }

    private static String openOnElasticsearch(SearchScope scope, Duration keepAlive, Activity activity) {
        Request request = new Request(
                "POST",
                "/" + scope.expression() + "/_pit",
                Map.of("keep_alive", keepAlive.toMillis() + "ms", "preference", Searches.PREFERENCE),
                null);
        return scope.connection().json(request, activity).path("id").asText();
    }

    private static String openOnOpenSearch(SearchScope scope, Duration keepAlive, Activity activity) {
        OrphanedSnapshots orphans = new OrphanedSnapshots(keepAlive);
        Request request = new Request(
                "POST",
                "/" + scope.expression() + OPENSEARCH_PATH,
                Map.of(
                        "keep_alive",
                        orphans.markedKeepAlive() + "ms",
                        "preference",
                        Searches.PREFERENCE,
                        "allow_partial_pit_creation",
                        Boolean.toString(activity.allowsPartial())),
                null);
        String id = "";
        try {
            id = scope.connection()
                    .json(request, activity, orphans::suspect)
                    .path("pit_id")
                    .asText();
            return id;
        } finally {
            orphans.closeAllBut(id, scope.connection(), activity);
        }
    }

    private static boolean isUnknownApi(ResponseException e) {
        return e.kind() != Kind.NOT_FOUND && Set.of(400, 404, 405, 501).contains(e.status());
    }

    private static ClusterException explain(SearchScope scope, ResponseException e) {
        String need = "reading " + scope.label() + " takes more than one request, which needs a point in time";
        if (e.kind() == Kind.DENIED) {
            return new NoPointInTime(Kind.DENIED, need + ": " + e.getMessage(), e);
        }
        if (isUnknownApi(e)) {
            return new NoPointInTime(
                    Kind.FAILED, need + " (OpenSearch 2.4 or Elasticsearch 7.12, or later): " + e.getMessage(), e);
        }
        return new ClusterException(
                e.kind(), "could not open a point in time on " + scope.label() + ": " + e.getMessage(), e);
    }

    /** Works although the activity has stopped. One that stays open takes up one of a node's few places, so that is told. */
    static void close(Connection connection, Handle handle, Activity activity) {
        boolean openSearch = handle.flavor() == Flavor.OPENSEARCH;
        Request request = new Request(
                "DELETE",
                openSearch ? OPENSEARCH_PATH : "/_pit",
                Map.of(),
                Json.object().put(openSearch ? "pit_id" : "id", handle.id()));
        String reason;
        try {
            JsonNode reply = connection.cleanUp(request, activity);
            reason = reply.findPath(openSearch ? "successful" : "succeeded").asBoolean(true)
                    ? null
                    : "a node did not free it";
        } catch (ClusterException e) {
            reason = e instanceof ResponseException refusal && isGone(refusal) ? null : e.getMessage();
        }
        if (reason != null) {
            activity.warn(
                    "a point in time could not be closed, and stays open until its --keep-alive has passed: " + reason);
        }
    }

    /** A proxy that hides the API answers 404 too, but not in the cluster's words. */
    private static boolean isGone(ResponseException refusal) {
        JsonNode body = refusal.body();
        return refusal.status() == 404
                && (body.has("succeeded")
                        || body.has("pits")
                        || body.path("error").isObject());
    }
}
