package dev.crossq.engine.pushdown;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.search.BucketScan;
import dev.crossq.ccs.search.ScanRequest;
import dev.crossq.ccs.search.Target;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.plan.SortKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Has the cluster group a selection. Few groups take one request; more are paged under a point in time. */
public final class GroupFetch implements Fetch {
    private static final int FIRST_PAGE = 2_000;
    private static final int PAGE = 50_000;
    /** A group costs about as much to fetch as this many documents. */
    private static final int DOCUMENTS_PER_GROUP = 4;

    private static final long MOST_DOCUMENTS_INSTEAD = 5_000_000;

    private record Key(Column column, GroupKey key, boolean descending) {}

    private final Selection selection;
    private final Plan.Aggregate aggregate;
    private final List<SortKey> sort;
    private final long limit;
    private final List<Key> keys;
    private final List<GroupMetric> metrics;
    private final List<String> reasons;
    private final Guards guards;

    private GroupFetch(
            Selection selection,
            Plan.Aggregate aggregate,
            List<SortKey> sort,
            long limit,
            List<Key> keys,
            List<GroupMetric> metrics,
            List<String> reasons) {
        this.selection = selection;
        this.aggregate = aggregate;
        this.sort = sort;
        this.limit = limit;
        this.keys = keys;
        this.metrics = metrics;
        this.reasons = reasons;
        this.guards = new Guards(selection);
        keys.forEach(key -> key.key().addGuards(guards, aggregate.wholeKeys()));
        metrics.forEach(metric -> metric.addGuards(guards));
    }

    /** Null if the cluster cannot do all of it. The groups come in the order {@code sort}, which {@link #canSort}. */
    static @Nullable GroupFetch of(
            Selection selection, Plan.Aggregate aggregate, List<SortKey> sort, long limit, List<String> reasons) {
        List<Key> keys = new ArrayList<>();
        Map<Column, Expr> remaining = Assignment.byColumn(aggregate.keys());
        for (SortKey order : Stream.concat(
                        sort.stream(),
                        aggregate.keys().stream()
                                .map(key -> SortKey.of(key.column().ref(), false)))
                .toList()) {
            Column column = ((Expr.Ref) order.value()).column();
            Expr value = remaining.remove(column);
            if (value != null && !(value instanceof Expr.Literal)) {
                GroupKey key = canGroupBy(selection, value, aggregate.wholeKeys())
                        ? GroupKey.of(value, selection.group(), aggregate.wholeKeys())
                        : null;
                if (key == null) {
                    return null;
                }
                keys.add(new Key(column, key, order.descending()));
            }
        }
        List<GroupMetric> metrics = aggregate.calls().stream()
                .map(call -> GroupMetric.of(call, selection))
                .filter(Objects::nonNull)
                .toList();
        return metrics.size() < aggregate.calls().size()
                ? null
                : new GroupFetch(selection, aggregate, sort, limit, keys, metrics, reasons);
    }

    static boolean canGroupBy(Selection selection, Expr key, boolean whole) {
        return !selection.group().knows(IndexGroup.Kind.HAS_TOO_MANY_GROUPS, "")
                && GroupKey.of(key, selection.group(), whole) != null
                && selection.scan().columns().containsAll(Exprs.columns(key));
    }

    /** Groups come only in the order of their keys, with null the lowest. */
    static boolean canSort(Plan.Aggregate aggregate, SortKey key) {
        return key.nullsFirst() != key.descending()
                && aggregate.keys().stream()
                        .anyMatch(group -> group.column().ref().equals(key.value()));
    }

    @Override
    public String name() {
        return selection.group().name();
    }

    @Override
    public List<String> reasons() {
        return reasons;
    }

    @Override
    public long estimate(Activity activity) {
        return keys.isEmpty() ? 1 : Math.min(limit, FIRST_PAGE);
    }

    public boolean isEstimate() {
        return metrics.stream().anyMatch(GroupMetric::isEstimate);
    }

    @Override
    public JsonNode request(List<Column> columns, ScanRequest.Paging paging) {
        return body(pageSize(paging, FIRST_PAGE));
    }

    private int pageSize(ScanRequest.Paging paging, int usual) {
        return (int) Math.min(limit, paging.pageSize() == null ? usual : Math.min(PAGE, paging.pageSize()));
    }

    private ObjectNode body(int size) {
        ObjectNode computed = Json.object();
        for (int i = 0; i < metrics.size(); i++) {
            JsonNode aggregation = metrics.get(i).aggregation();
            if (aggregation != null) {
                computed.set("m" + i, aggregation);
            }
        }
        ObjectNode aggregations = computed;
        if (!keys.isEmpty()) {
            ArrayNode sources = Json.array();
            keys.forEach(key ->
                    sources.add(Json.object("k" + sources.size(), key.key().source(key.descending()))));
            ObjectNode groups =
                    Json.object("composite", Json.object().put("size", size).set("sources", sources));
            aggregations = Json.object("groups", computed.isEmpty() ? groups : groups.set("aggs", computed));
        }
        return search(aggregations.setAll(guards.aggregations()), keys.isEmpty());
    }

    private ObjectNode search(ObjectNode aggregations, boolean counts) {
        ObjectNode body =
                Json.object().put("size", 0).put("track_total_hits", counts).set("query", selection.query());
        return aggregations.isEmpty() ? body : body.set("aggs", aggregations);
    }

    /**
     * Sends the first request.
     *
     * @param mayRead whether so many documents could be read instead, should that be quicker
     * @throws Replan if its answer shows that the fetch would be wrong, or slow
     */
    public Rows open(
            List<Column> columns,
            ScanRequest.Paging paging,
            java.util.function.LongPredicate mayRead,
            Activity activity) {
        Target target = selection.group().target();
        int size = pageSize(paging, FIRST_PAGE);
        JsonNode response = selection.send(() -> target.search(body(size), activity), this::work);
        JsonNode answers = response.path("aggregations");
        check(answers);
        List<Function<JsonNode, @Nullable Object>> readers =
                columns.stream().map(this::reader).toList();
        if (keys.isEmpty()) {
            long documents = response.path("hits").path("total").path("value").asLong();
            ObjectNode all = (answers.isObject() ? (ObjectNode) answers : Json.object()).put("doc_count", documents);
            return Rows.of(rows(
                    documents == 0 && !aggregate.keys().isEmpty()
                            ? Json.array()
                            : Json.array().add(all),
                    readers));
        }
        JsonNode buckets = answers.path("groups").path("buckets");
        if (buckets.size() < size || size == limit) {
            return Rows.of(rows(buckets, readers));
        } else if (paging.pageSize() == null && limit == Plan.Limit.ALL && readingIsQuicker(mayRead, activity)) {
            throw new Replan(
                    work(selection.from(selection.group().knowing(IndexGroup.Kind.HAS_TOO_MANY_GROUPS, List.of("")))));
        }
        return pages(target.buckets(body(pageSize(paging, PAGE)), paging.keepAlive(), activity), readers);
    }

    private Rows pages(BucketScan scan, List<Function<JsonNode, @Nullable Object>> readers) {
        try {
            check(scan.aggregations());
        } catch (Replan e) {
            scan.close();
            throw e;
        }
        return new Rows() {
            @Override
            public @Nullable List<@Nullable Object[]> next() {
                JsonNode page = scan.next();
                return page == null ? null : rows(page, readers);
            }

            @Override
            public void close() {
                scan.close();
            }
        };
    }

    private void check(JsonNode answers) {
        Plan instead = guards.check(answers, false);
        if (instead != null) {
            throw new Replan(work(instead));
        }
    }

    private boolean readingIsQuicker(java.util.function.LongPredicate mayRead, Activity activity) {
        if (keys.stream().anyMatch(key -> !key.key().kind().equals("terms"))) {
            return false;
        }
        ObjectNode estimates = Json.object();
        keys.forEach(key -> estimates.set(
                "k" + estimates.size(),
                Json.object("cardinality", key.key().settings().deepCopy().put("precision_threshold", 100))));
        JsonNode response = selection.group().target().search(search(estimates, true), activity);
        long documents = response.path("hits").path("total").path("value").asLong();
        double groups = response.path("aggregations")
                .valueStream()
                .mapToDouble(estimate -> estimate.path("value").asDouble())
                .reduce(1, (a, b) -> a * Math.max(1, b));
        return documents <= MOST_DOCUMENTS_INSTEAD
                && groups * DOCUMENTS_PER_GROUP > documents
                && mayRead.test(documents);
    }

    private Plan work(Plan documents) {
        Plan sorted = sort.isEmpty() ? aggregate.over(documents) : new Plan.Sort(aggregate.over(documents), sort);
        return limit == Plan.Limit.ALL ? sorted : new Plan.Limit(sorted, 0, limit);
    }

    /** Reads a column's value from a bucket. */
    private Function<JsonNode, @Nullable Object> reader(Column column) {
        for (int i = 0; i < keys.size(); i++) {
            GroupKey key = keys.get(i).key();
            String name = "k" + i;
            if (keys.get(i).column().equals(column)) {
                return bucket -> key.value(
                        bucket.path("key").path(name),
                        column.type(),
                        selection.group().target());
            }
        }
        for (int i = 0; i < metrics.size(); i++) {
            GroupMetric metric = metrics.get(i);
            String name = "m" + i;
            if (metric.call().column().equals(column)) {
                return bucket -> metric.value(bucket.path("doc_count").asLong(), bucket.path(name));
            }
        }
        Object constant = Exprs.valueOf(
                Objects.requireNonNull(Assignment.byColumn(aggregate.keys()).get(column)));
        return bucket -> constant;
    }

    private static List<@Nullable Object[]> rows(JsonNode buckets, List<Function<JsonNode, @Nullable Object>> readers) {
        List<@Nullable Object[]> rows = new ArrayList<>(buckets.size());
        for (JsonNode bucket : buckets) {
            @Nullable Object[] row = new Object[readers.size()];
            Arrays.setAll(row, i -> readers.get(i).apply(bucket));
            rows.add(row);
        }
        return rows;
    }
}
