package dev.crossq.ccs.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.http.ResponseException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pages through a composite aggregation.  */
final class CompositeScan implements BucketScan {
    static final String TOO_MANY_BUCKETS = "too_many_buckets_exception";

    private final ObjectNode body;
    private final Activity statement;
    private final Activity activity;
    private final Prefetcher<JsonNode> pages;
    private SearchScope scope;
    private volatile @Nullable PointInTime snapshot;
    private int size;
    private boolean ended;
    private @Nullable JsonNode afterKey;
    private @Nullable JsonNode first;
    private JsonNode aggregations = MissingNode.getInstance();

    private CompositeScan(SearchScope scope, ObjectNode body, Activity activity) {
        this.scope = scope;
        this.body = body;
        this.statement = activity;
        this.activity = activity.child();
        size = body.at("/aggs/groups/composite/size").asInt(SearchScope.DEFAULT_WINDOW);
        pages = new Prefetcher<>(this.activity, this::release);
    }

    static BucketScan start(ClusterTarget target, ObjectNode body, Duration keepAlive, Activity activity) {
        CompositeScan scan = new CompositeScan(target.scope(), body, activity);
        try {
            scan.begin(target, keepAlive);
            return scan;
        } catch (ClusterException e) {
            scan.close();
            Outages.tolerate(scan.scope, e, activity);
            scan.ended = true;
            return scan;
        } catch (RuntimeException | Error e) {
            scan.close();
            throw e;
        }
    }

    private void begin(ClusterTarget target, Duration keepAlive) {
        JsonNode response = Searches.send(scope, null, Searches.nothing(), activity);
        List<Batch> batches = target.batches(
                body.has("query") ? body.get("query") : Queries.ALL, Searches.shards(response), activity);
        if (batches.size() > 1) {
            throw target.divided(batches);
        }
        Batch batch = batches.get(0);
        scope = batch.scope();
        try {
            int shards = batch.expectedShards(activity);
            PointInTime opened = PointInTime.open(batch, keepAlive, activity);
            snapshot = opened;
            opened.checkCovers(shards, fetchFirst(), activity);
        } catch (SnapshotNotShared e) {
            throw target.divided(batch.byCluster());
        } catch (NoPointInTime e) {
            release();
            snapshot = null;
            fetchFirst();
            if (afterKey != null) {
                throw e;
            }
        }
        pages.add(() -> afterKey == null ? null : buckets(fetch()));
    }

    private JsonNode fetchFirst() {
        JsonNode response = fetch();
        first = buckets(response);
        aggregations = response.path("aggregations") instanceof ObjectNode all ? all.without("groups") : Json.object();
        return response;
    }

    private JsonNode fetch() {
        for (int attempt = 0; ; attempt++) {

            try {
                JsonNode response = Searches.send(scope, snapshot, request(size), activity);
                afterKey = buckets(response).size() < size ? null : response.at("/aggregations/groups/after_key");
                return response;
            } catch (ResponseException e) {
                Searches.relieve(e, attempt, activity);
                int allowed = e.body().findPath("max_buckets").asInt(Integer.MAX_VALUE);
                size = Math.max(1, Math.min(allowed / 2, size / 3));
            }
        }
    }

    private ObjectNode request(int buckets) {
        ObjectNode request = body.deepCopy();
        ObjectNode composite = request.withObject("/aggs/groups/composite").put("size", buckets);
        if (afterKey != null) {
            composite.set("after", afterKey);
            request.put("track_total_hits", false).withObjectProperty("aggs").retain("groups");
        }
        return request;
    }

    private static JsonNode buckets(JsonNode response) {
        return response.at("/aggregations/groups/buckets");
    }

    @Override
    public JsonNode aggregations() {
        return aggregations;
    }

    @Override
    public @Nullable JsonNode next() {
        try {
            JsonNode page = ended ? null : first != null ? first : pages.next();
            first = null;
            return page != null && page.isEmpty() ? pages.next() : page;
        } catch (ClusterException e) {
            Outages.tolerate(scope, e, statement);
            ended = true;
            return null;
        }
    }

    private void release() {
        PointInTime open = snapshot;
        if (open != null) {
            open.close();
        }
    }

    @Override
    public void close() {
        pages.close();
        release();
    }
}
