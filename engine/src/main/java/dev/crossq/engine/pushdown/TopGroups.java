package dev.crossq.engine.pushdown;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.search.SearchScope;
import dev.crossq.ccs.view.Aggregates;
import dev.crossq.ccs.view.BucketAudit;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The groups with the greatest or least value of a metric, picked by the cluster. That is exact if every shard reports
 * all its groups to the coordinating node, which the answer shows.
 *
 * @param order the {@code terms} aggregation's
 * @param exact false if the cluster's estimate will do
 */
record TopGroups(GroupRequest request, int metric, ArrayNode order, int count, boolean exact) implements Grouping {
    private static final int MOST = 10_000;
    /** Most buckets that one node is asked to merge. */
    private static final long MOST_MERGED = 1_000_000;

    /** So many groups come back at least, and where there are no more it does not matter how the cluster ranks them. */
    private static final int LEAST = 100;

    /** Null unless the sort is by one metric and then at most by the only key. */
    static @Nullable TopGroups of(GroupRequest request, List<SortKey> sort, long limit) {
        if (request.sources().size() != 1
                || !request.isInKeyOrder()
                || request.looksWider()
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
        return new TopGroups(request, metric, order, (int) limit, true);
    }

    private static JsonNode direction(String path, boolean descending) {
        return Json.object().put(path, descending ? "desc" : "asc");
    }

    TopGroups estimated() {
        return new TopGroups(request, metric, order, count, false);
    }

    @Override
    public ObjectNode aggregations() {
        SearchScope scope = request.selection().group().target().scope();
        int size = Math.max(count, LEAST);
        long room = exact
                ? MOST_MERGED
                        / Math.max(1, Math.max(scope.shards(), scope.indices().size()))
                : 0;
        ObjectNode terms = request.sources().get(0).key().settings().deepCopy();
        terms.put("size", size).put("shard_size", Math.max(room, 20L * size)).put("collect_mode", "depth_first");
        return OneKey.beside(request, terms.set("order", order));
    }

    @Override
    public Buckets read(Aggregates found) {
        JsonNode groups = found.answers().path("groups");
        List<JsonNode> buckets =
                new ArrayList<>(groups.path("buckets").valueStream().toList());
        boolean distinct =
                buckets.stream().map(bucket -> bucket.path("key")).distinct().count() == buckets.size();
        // The cluster does not rank a group with no values where null belongs.
        long ranked = buckets.stream()
                .filter(bucket -> request.metrics()
                                .get(metric)
                                .value(bucket.path("doc_count").asLong(), bucket.path(GroupRequest.metricName(metric)))
                        != null)
                .count();
        buckets.add(found.answers().path("null"));
        BucketAudit audit = new BucketAudit(List.of());
        audit.accept(buckets);
        audit.countApart(groups.path("sum_other_doc_count").asLong());
        boolean enough =
                groups.path("sum_other_doc_count").asLong() == 0 || (ranked >= count && (!exact || isCertain(found)));
        return new Buckets(buckets, enough, distinct, OptionalLong.of(audit.surplus(found.total())));
    }

    /** Whether every shard has reported all its groups. */
    static boolean isCertain(Aggregates found) {
        return found.answers().at("/groups/doc_count_error_upper_bound").asLong(-1) == 0;
    }
}
