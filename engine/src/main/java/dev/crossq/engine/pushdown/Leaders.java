package dev.crossq.engine.pushdown;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.search.ScanRequest;
import dev.crossq.ccs.search.Sorting;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.SortKey;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks the cluster which documents come first in each group, so that only those need be read. */
public final class Leaders {
    /** The usual {@code index.max_inner_result_window}. */
    public static final int MOST_PER_GROUP = 100;

    private static final int MOST_DOCUMENTS = 20_000;

    /** The first {@code count} eligible documents by an order, and after that in stored order or in its reverse. */
    public record Ranking(Expr eligible, List<SortKey> order, int count, boolean reversed) {}

    private Leaders() {}

    /** The ids of at least the leading documents; null unless one request can tell them for certain. */
    public static @Nullable List<Object> find(
            Plan documents, List<Expr> keys, boolean wholeKeys, List<Ranking> rankings, Activity activity) {
        Selection selection = Selection.matches(documents) ? Selection.of(documents, true, true) : null;
        Plan.Aggregate groups = new Plan.Aggregate(
                documents, keys.stream().map(key -> Assignment.of("key", key)).toList(), List.of(), wholeKeys);
        GroupRequest request = selection == null || !selection.residual().isEmpty()
                ? null
                : GroupRequest.of(selection, groups, List.of());
        if (selection == null || request == null || !request.isInKeyOrder()) {
            return null;
        }
        ObjectNode leaders = Json.object();
        for (Ranking ranking : rankings) {
            Clause eligible = selection.exactly(ranking.eligible());
            List<ScanRequest.SortField> order = new ArrayList<>();
            for (SortKey key : ranking.order()) {
                IndexedField field = selection.group().docValues(key.value());
                if (field == null || !DocumentFetch.canSort(selection, key, true)) {
                    return null;
                }
                request.guards().needAllValues(field);
                order.add(new ScanRequest.SortField(field.mapping(), key.descending(), key.nullsFirst()));
            }
            if (eligible == null) {
                return null;
            }
            request.guards().assumeShort(eligible.lossy());
            leaders.set(
                    "r" + leaders.size(),
                    Json.object("filter", eligible.query()).set("aggs", Json.object("top", topHits(ranking, order))));
        }
        int most = Math.max(
                1, MOST_DOCUMENTS / rankings.stream().mapToInt(Ranking::count).sum());
        ObjectNode body = request.body(most);
        body.withObject(request.sources().isEmpty() ? "/aggs" : "/aggs/groups/aggs")
                .setAll(leaders);
        try {
            JsonNode answers = selection
                    .send(() -> selection.group().target().search(body, activity), plan -> plan)
                    .path("aggregations");
            boolean certain = request.guards().check(answers, true) == null
                    && answers.path("groups").path("buckets").size() < most;
            return certain ? List.copyOf(new LinkedHashSet<>(answers.findValuesAsText("_id"))) : null;
        } catch (Replan e) {
            return null;
        }
    }

    private static JsonNode topHits(Ranking ranking, List<ScanRequest.SortField> order) {
        ArrayNode sort = Sorting.json(order);
        if (ranking.reversed()) {
            sort.set(sort.size() - 1, Json.object().put("_doc", "desc"));
        }
        return Json.object(
                "top_hits",
                Json.object("sort", sort).put("size", ranking.count()).put("_source", false));
    }
}
