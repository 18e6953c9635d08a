package dev.crossq.ccs.search;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException.Kind;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.http.Quirk;
import dev.crossq.ccs.http.Reach;
import dev.crossq.ccs.http.Request;
import dev.crossq.ccs.http.ResponseException;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends searches, and lets no partial answer through unreported. */
public final class Searches {
    /** Reads the array of hits, from its first token. It starts afresh if the request is repeated. */
    public interface HitsReader {
        void read(JsonParser parser) throws IOException;
    }

    /** Replicas may order their documents differently. Searches with one preference all reach the same copy of a shard. */
    public static final String PREFERENCE = "crossq";

    private static final int BREAKER_ATTEMPTS = 8;

    private Searches() {}

    /** One search of the indices as they are now. It waits out a tripped circuit breaker. */
    public static JsonNode send(SearchScope scope, ObjectNode body, Activity activity) {
        return patiently(() -> send(scope, null, body, activity, null), activity);
    }

    /** Repeats a search that cannot be made smaller, for as long as the cluster is short of memory. */
    public static JsonNode patiently(Supplier<JsonNode> search, Activity activity) {
        for (int attempt = 0; ; attempt++) {
            try {
                return search.get();
            } catch (ResponseException e) {
                if (e.causedBy("too_many_buckets_exception")) {
                    throw e;
                }
                relieve(e, 2 * attempt + 3, activity);
            }
        }
    }

    /** The response, without its hits if {@code hits} reads them. */
    public static JsonNode send(
            SearchScope scope,
            @Nullable Snapshot snapshot,
            ObjectNode body,
            Activity activity,
            @Nullable HitsReader hits) {
        return send(scope, snapshot, PREFERENCE, body, activity, hits);
    }

    /** With no snapshot, {@code preference} picks the shards or their copies. */
    public static JsonNode send(
            SearchScope scope,
            @Nullable Snapshot snapshot,
            String preference,
            ObjectNode body,
            Activity activity,
            @Nullable HitsReader hits) {
        ObjectNode restricted = scope.restrict(body);
        Map<String, String> parameters = new HashMap<>();
        parameters.put(
                "allow_partial_search_results", Boolean.toString(activity.allowsPartial() || scope.reachesOthers()));
        if (scope.reachesOthers()) {
            // Most shards of the other indices are then skipped, and the failures of the rest are ignored.
            parameters.put("pre_filter_shard_size", "1");
        }
        if (scope.hasRemotes()) {
            // OpenSearch does not pass a cancellation on to its remotes, so they must give up by themselves.
            parameters.put("timeout", scope.connection().timeout().toMillis() + "ms");
        }
        if (snapshot != null) {
            restricted.set("pit", snapshot.reference());
        } else {
            parameters.put("preference", preference);
        }
        Request request = new Request(
                "POST", snapshot == null ? "/" + scope.expression() + "/_search" : "/_search", parameters, restricted);
        try {
            JsonNode response = exchange(scope, request, activity, hits);
            if (snapshot == null && SkippedClusters.any(response)) {
                // A remote that may be skipped hides its errors, unless its shards are searched one by one.
                parameters.put("ccs_minimize_roundtrips", "false");
                response = exchange(scope, request, activity, hits);
            }
            if (snapshot != null) {
                snapshot.renewed(response);
            }
            ShardFailures.report(scope, response, activity);
            return response;
        } catch (ResponseException e) {
            if (snapshot != null
                    && (e.causedBy(ShardFailures.CONTEXT_MISSING) || e.causedBy("index_not_found_exception"))) {
                throw snapshot.lost(e);
            }
            if (snapshot != null && scope.hasRemotes() && Quirk.ROUTED_REMOTE_ALIAS.explains(e)) {
                throw new NoPointInTime(
                        Kind.FAILED,
                        "reading " + scope.label()
                                + " takes more than one request, which OpenSearch cannot do for an alias with routing on a linked cluster; name its index, or reach that cluster directly with --cluster",
                        e);
            }
            if (e.causedBy("index_not_found_exception") && !scope.indices().isEmpty()) {
                throw new IndexChanged("an index of " + scope.label() + " was deleted while it was being read", e);
            }
            SearchScope survivors = snapshot == null ? Outages.survivors(scope, e, activity) : null;
            if (survivors != null) {
                return send(survivors, null, preference, body, activity, hits);
            }
            boolean blamesOneOfSeveral = scope.indices().size() > 1 && e.body().findValue("failed_shards") != null;
            throw e.kind() == Kind.FAILED || blamesOneOfSeveral
                    ? new ResponseException(
                            e.kind(),
                            "searching " + ShardFailures.culprit(scope, e.body()) + " failed: " + e.getMessage(),
                            e.status(),
                            e.body())
                    : e;
        }
    }

    /** Waits before another attempt at a request that was too much for the cluster, or gives up. */
    public static void relieve(ResponseException failure, int attempt, Activity activity) {
        if (!failure.needsSmallerPage() || attempt >= BREAKER_ATTEMPTS) {
            throw failure;
        }
        activity.pause(Duration.ofMillis(10L << attempt));
    }

    private static JsonNode exchange(SearchScope scope, Request request, Activity activity, @Nullable HitsReader hits) {
        Reach reach = scope.connection().reach();
        boolean qualified = reach.isKeptToOrigin();
        return scope.connection().send(request, activity, parser -> {
            JsonNode response = hits == null ? Json.read(parser) : envelope(parser, hits);
            if (!qualified && hasStrayed(scope, response)) {
                reach.keepToOrigin();
                throw new IndexChanged(scope.label() + " was also looked for in linked projects", null);
            }
            ShardFailures.throwIfRemediable(scope, response);
            return response;
        });
    }

    /** Whether a serverless project has taken a bare name to its linked projects. */
    private static boolean hasStrayed(SearchScope scope, JsonNode response) {
        JsonNode clusters = response.at("/_clusters/details");
        return clusters.has("_origin") || (clusters.size() > 1 && !scope.hasRemotes() && !scope.reachesOthers());
    }

    private static JsonNode envelope(JsonParser parser, HitsReader hits) throws IOException {
        ObjectNode object = Json.object();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            if (!key.equals("hits")) {
                object.set(key, Json.read(parser));
            } else if (token == JsonToken.START_OBJECT) {
                object.set(key, envelope(parser, hits));
            } else {
                hits.read(parser);
            }
        }
        return object;
    }

    /** A search that reads no document. */
    public static ObjectNode nothing() {
        return Json.object("query", Queries.NONE).put("size", 0);
    }

    public static int shards(JsonNode response) {
        return response.at("/_shards/total").asInt();
    }

    /** A search that only counts. */
    public static ObjectNode count(JsonNode query) {
        return Json.object("query", query).put("size", 0).put("track_total_hits", true);
    }

    /** How many documents a search that counted them all has matched. */
    public static long total(JsonNode response) {
        return response.at("/hits/total/value").asLong();
    }
}
