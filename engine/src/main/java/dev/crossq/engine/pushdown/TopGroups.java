package dev.crossq.engine.pushdown;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.SortKey;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The groups with the greatest or least value of a metric, picked by the cluster. That is exact if every shard reports
 * all its groups to the coordinating node, which the answer shows.
 *
 * @param order the {@code terms} aggregation's
 */
record TopGroups(GroupRequest request, int metric, ArrayNode order, int count) {
    private static final int MOST = 10_000;
    /** Most buckets that one node is asked to merge. */
    private static final long MOST_MERGED = 2_000_000;

    /** Null unless the sort is by one metric and then at most by the only key. */
    static @Nullable TopGroups of(GroupRequest request, List<SortKey> sort, long limit) {
        if (request.sources().size() != 1
                || !request.isInKeyOrder()
                || !request.sources().get(0).key().kind().equals("terms")
                || limit > MOST
                || sort.isEmpty()) {
            return null;
        }
        SortKey first = sort.get(0);
        Expr key = request.sources().get(0).column().ref();
        int metric = request.metrics().stream()
                .map(each -> each.call().column().ref())
                .toList()
                .indexOf(first.value());
        String path = metric < 0 || (sort.size() > 1 && !sort.get(1).value().equals(key))
                ? null
                : request.metrics().get(metric).orderPath(GroupRequest.metricName(metric), first.nullsFirst());
        if (path == null) {
            return null;
        }
        ArrayNode order = Json.array()
                .add(direction(path, first.descending()))
                .add(direction("_key", sort.size() > 1 && sort.get(1).descending()));
        return new TopGroups(request, metric, order, (int) limit);
    }

    private static JsonNode direction(String path, boolean descending) {
        return Json.object().put(path, descending ? "desc" : "asc");
    }

    static boolean isAffordable(double groups, int shards) {
        return groups * shards <= MOST_MERGED;
    }

    /** The request, with room for all of about so many groups on each shard; with none, for the cluster's estimate. */
    ObjectNode body(@Nullable Double groups) {
        ObjectNode field = request.sources().get(0).key().settings();
        ObjectNode terms = field.deepCopy().put("size", count).set("order", order);
        if (groups != null) {
            terms.put("shard_size", Math.max(count, 1 << (2 + (int) (Math.log(groups) / Math.log(2)))))
                    .put("collect_mode", "depth_first");
        }
        return request.guarded(
                Json.object("top", request.grouping(Json.object("terms", terms)))
                        .set("null", request.grouping(Json.object("missing", field))),
                false);
    }

    /** The null group and the top ones, or null if those may not be the true ones. */
    @Nullable
    List<JsonNode> buckets(JsonNode answers, boolean exact) {
        List<JsonNode> buckets = new ArrayList<>(List.of(answers.path("null")));
        for (JsonNode bucket : answers.path("top").path("buckets")) {
            // The cluster does not rank a group with no values where null belongs.
            if (request.metrics()
                            .get(metric)
                            .value(bucket.path("doc_count").asLong(), bucket.path(GroupRequest.metricName(metric)))
                    == null) {
                return null;
            }
            buckets.add(bucket);
        }
        return exact && answers.path("top").path("doc_count_error_upper_bound").asLong(-1) != 0 ? null : buckets;
    }
}
