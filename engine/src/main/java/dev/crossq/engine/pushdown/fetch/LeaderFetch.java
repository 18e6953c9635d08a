package dev.crossq.engine.pushdown.fetch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.scan.ScanRequest;
import dev.crossq.ccs.scan.Sorting;
import dev.crossq.ccs.search.Target;
import dev.crossq.ccs.view.Access;
import dev.crossq.ccs.view.Searcher;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.optimize.Unions;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.pushdown.filter.Clause;
import dev.crossq.engine.pushdown.filter.IndexGroup;
import dev.crossq.engine.pushdown.filter.IndexedField;
import dev.crossq.engine.pushdown.group.GroupRequest;
import dev.crossq.engine.pushdown.group.GroupSearch;
import dev.crossq.engine.pushdown.group.Grouping;
import dev.crossq.engine.pushdown.guard.FetchContext;
import dev.crossq.engine.pushdown.guard.Outcome;
import dev.crossq.engine.pushdown.guard.Selection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks the cluster which documents come first in each group, so that only those need be read. It gives a row with each one's id, or
 * a single null if one request cannot tell them for certain.
 */
public final class LeaderFetch implements RowFetch {
    /** The usual {@code index.max_inner_result_window}. */
    public static final int MOST_PER_GROUP = 100;

    private static final int MOST_DOCUMENTS = 20_000;

    /** The first {@code count} eligible documents by an order, and after that in stored order or in its reverse. */
    public record Ranking(Expr eligible, List<SortKey> order, int count, boolean reversed) {}

    private final GroupRequest request;
    private final List<Ranking> rankings;
    private final List<Expr> keys;
    private final GroupSearch search;

    private LeaderFetch(GroupRequest request, List<Expr> keys, List<Ranking> rankings) {
        this.keys = keys;
        this.request = request;
        this.rankings = rankings;
        int most = Math.max(
                1, MOST_DOCUMENTS / rankings.stream().mapToInt(Ranking::count).sum());
        search = new GroupSearch(request, Grouping.inKeyOrder(request, most, Plan.Limit.ALL, true));
    }

    /** A plan that gives the column {@code id}, for documents that are split into groups of indices; null if a cluster cannot tell. */
    public static @Nullable Plan plan(
            Plan documents, List<Expr> keys, boolean wholeKeys, List<Ranking> rankings, Column id) {
        Plan input = documents instanceof Plan.Filter filter ? filter.input() : documents;
        Plan.SetOperation union = Unions.match(input);
        if (input instanceof Plan.Values none && none.rows().isEmpty()) {
            return Unions.of(List.of(), List.of(id));
        } else if (union != null) {
            Expr condition = documents instanceof Plan.Filter filter ? filter.condition() : Exprs.TRUE;
            List<Plan> branches = union.branches().stream()
                    .map(branch -> branch.columns().equals(union.columns())
                            ? plan(Plan.Filter.of(branch.plan(), condition), keys, wholeKeys, rankings, id)
                            : null)
                    .filter(Objects::nonNull)
                    .toList();
            return branches.size() == union.branches().size() ? Unions.of(branches, List.of(id)) : null;
        } else if (documents instanceof Plan.Project project && project.keepsInput()) {
            // It adds what differs between groups of indices, which no key or order may then be.
            return plan(project.input(), keys, wholeKeys, rankings, id);
        }
        Selection selection = Selection.matches(documents) ? Selection.of(documents, Selection.Purpose.GROUPING) : null;
        Plan.Aggregate groups = new Plan.Aggregate(
                documents, keys.stream().map(key -> Assignment.of("key", key)).toList(), List.of(), wholeKeys);
        GroupRequest request = selection == null || !selection.residual().isEmpty()
                ? null
                : GroupRequest.of(selection, groups, List.of());
        boolean possible = request != null
                && request.isInKeyOrder()
                && IntStream.range(0, rankings.size()).allMatch(i -> add(request, "r" + i, rankings.get(i)));
        return request != null && possible
                ? new Plan.Scan(new LeaderFetch(request, keys, rankings), List.of(id))
                : null;
    }

    private static boolean add(GroupRequest request, String name, Ranking ranking) {
        Selection selection = request.selection();
        Clause eligible = selection.exactly(ranking.eligible());
        List<ScanRequest.SortField> order = new ArrayList<>();
        for (SortKey key : ranking.order()) {
            IndexedField field = selection.group().docValues(key.value());
            if (field == null || !DocumentFetch.canSort(selection, key, true)) {
                return false;
            }
            request.guards().needAllValues(field);
            order.add(new ScanRequest.SortField(field.mapping(), key.descending(), key.nullsFirst()));
        }
        if (eligible == null
                || ranking.count() > selection.group().limit(IndexGroup.Kind.LIMITS_TOP_HITS, MOST_PER_GROUP)) {
            return false;
        }
        request.guards().assumeAbsent(eligible.lossy());
        request.addInEachGroup(
                name, Json.object("filter", eligible.query()).set("aggs", Json.object("top", topHits(ranking, order))));
        return true;
    }

    @Override
    public String name() {
        return request.selection().group().name();
    }

    @Override
    public String verb() {
        return "rank";
    }

    @Override
    public List<Target> sources() {
        return List.of(request.selection().group().target());
    }

    @Override
    public JsonNode request(List<Column> columns, StatementOptions options) {
        return search.body();
    }

    @Override
    public List<String> reasons() {
        return List.of();
    }

    @Override
    public List<String> assumptions() {
        return request.guards().describe();
    }

    @Override
    public Outcome<Rows> open(List<Column> columns, FetchContext context) {
        Selection selection = request.selection();
        Access<Searcher> access = context.view().read(selection.group().target(), selection.query());
        Stream<Expr> used = Stream.concat(
                keys.stream(),
                rankings.stream()
                        .flatMap(ranking -> Stream.concat(
                                Stream.of(ranking.eligible()),
                                ranking.order().stream().map(SortKey::value))));
        Outcome<Grouping.Buckets> answer = selection.attempt(
                context,
                used,
                unused -> {},
                () -> selection.given(access, searcher -> {
                    try (searcher) {
                        return search.ask(searcher, context);
                    }
                }));
        if (answer instanceof Outcome.Refuted<Grouping.Buckets> refuted) {
            Plan narrower = plan(refuted.instead(), keys, request.hasWholeKeys(), rankings, columns.get(0));
            return narrower != null ? new Outcome.Refuted<>(narrower) : unknown();
        }
        return answer.then(buckets ->
                buckets.enough() && buckets.list().stream().allMatch(this::hasAllLeaders) ? ids(buckets) : unknown());
    }

    /** Each ranking must name as many documents as it counts, up to the number wanted. */
    private boolean hasAllLeaders(JsonNode bucket) {
        return IntStream.range(0, rankings.size()).allMatch(i -> {
            JsonNode eligible = GroupRequest.selected(bucket).path("r" + i);
            return eligible.at("/top/hits/hits").size()
                    == Math.min(
                            rankings.get(i).count(), eligible.path("doc_count").asLong());
        });
    }

    private static Outcome<Rows> ids(Grouping.Buckets buckets) {
        return new Outcome.Confirmed<>(Rows.of(buckets.list().stream()
                .flatMap(bucket -> bucket.findValuesAsText("_id").stream())
                .distinct()
                .<@Nullable Object[]>map(id -> new Object[] {id})
                .toList()));
    }

    private static Outcome<Rows> unknown() {
        return new Outcome.Confirmed<>(Rows.of(Collections.singletonList(new Object[1])));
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
