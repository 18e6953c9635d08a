package dev.crossq.engine.pushdown;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.search.BucketScan;
import dev.crossq.ccs.search.Divided;
import dev.crossq.ccs.search.ScanRequest;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.plan.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has the cluster group a selection. Few groups take one request. For more, it takes just the top ones if that is all
 * that is wanted, reads the documents if nearly each is its own group, and otherwise pages through one state of the documents.
 */
public final class GroupFetch implements Fetch {
    private static final int FIRST_PAGE = 2_000;
    /** A group costs about as much to fetch as this many documents. */
    private static final int DOCUMENTS_PER_GROUP = 4;

    private static final int MOST_PAGES_UNPINNED = 3;
    private static final long MOST_DOCUMENTS_INSTEAD = 2_000_000;

    private final Selection selection;
    private final Plan.Aggregate aggregate;
    private final GroupRequest request;
    private final List<SortKey> sort;
    private final long limit;
    private final @Nullable TopGroups top;
    private final List<String> reasons;

    private GroupFetch(
            Selection selection,
            Plan.Aggregate aggregate,
            GroupRequest request,
            List<SortKey> sort,
            long limit,
            @Nullable TopGroups top,
            List<String> reasons) {
        this.selection = selection;
        this.aggregate = aggregate;
        this.request = request;
        this.sort = sort;
        this.limit = limit;
        this.top = top;
        this.reasons = reasons;
    }

    /** A plan for the groups in the order {@code sort}, of which at least the first {@code limit} are right; or null. */
    static @Nullable Plan plan(
            Selection selection, Plan.Aggregate aggregate, List<SortKey> sort, long limit, List<String> reasons) {
        boolean byKeys = sort.stream()
                .allMatch(key -> key.nullsFirst() != key.descending()
                        && aggregate.keys().stream()
                                .anyMatch(group -> group.column().ref().equals(key.value())));
        GroupRequest request = GroupRequest.of(selection, aggregate, byKeys ? sort : List.of());
        if (request == null) {
            return null;
        } else if (byKeys && request.isInKeyOrder()) {
            return new Plan.Scan(
                    new GroupFetch(selection, aggregate, request, sort, limit, null, reasons), aggregate.defined());
        }
        List<String> all = new ArrayList<>(reasons);
        all.add("the sort is local: the cluster gives exact groups only in the order of their fields");
        Plan groups = new Plan.Scan(
                new GroupFetch(
                        selection,
                        aggregate,
                        request,
                        List.of(),
                        Plan.Limit.ALL,
                        TopGroups.of(request, sort, limit),
                        sort.isEmpty() ? reasons : all),
                aggregate.defined());
        Stream<SortKey> keys =
                aggregate.keys().stream().map(key -> SortKey.of(key.column().ref(), false));
        return new Plan.Sort(groups, Stream.concat(sort.stream(), keys).toList());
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
        return request.sources().isEmpty() ? 1 : Math.min(limit, FIRST_PAGE);
    }

    @Override
    public JsonNode request(List<Column> columns, ScanRequest.Paging paging) {
        return request.body(pageSize(paging, FIRST_PAGE));
    }

    private int pageSize(ScanRequest.Paging paging, int usual) {
        return (int)
                Math.min(Math.min(limit, request.largestPage()), Objects.requireNonNullElse(paging.pageSize(), usual));
    }

    /**
     * Sends the first request.
     *
     * @throws Replan if its answer shows that the fetch would be wrong, or slow
     */
    public Rows open(List<Column> columns, ScanRequest.Paging paging, StatementOptions options, Activity activity) {
        if (options.approximate() && request.metrics().stream().anyMatch(GroupMetric::isEstimate)) {
            activity.warn("distinct counts and percentiles are approximate");
        }
        try {
            Rows rows = unpaged(columns, paging, options, activity);
            if (rows != null) {
                return rows;
            }
        } catch (ClusterException e) {
            if (!e.needsSmallerPage() || request.sources().isEmpty()) {
                throw e;
            }
        }
        ObjectNode body = request.body(pageSize(paging, Integer.MAX_VALUE));
        try {
            return pages(
                    selection.send(
                            () -> selection.group().target().buckets(body, paging.keepAlive(), activity), this::work),
                    columns);
        } catch (Divided divided) {
            throw new Replan(work(selection.from(
                    divided.parts().stream().map(selection.group()::within).toArray(IndexGroup[]::new))));
        }
    }

    /** Null if the groups must be paged through. */
    private @Nullable Rows unpaged(
            List<Column> columns, ScanRequest.Paging paging, StatementOptions options, Activity activity) {
        int size = pageSize(paging, FIRST_PAGE);
        JsonNode response = ask(request.body(size), activity);
        if (request.sources().isEmpty()) {
            ObjectNode all = ((ObjectNode) response)
                    .withObjectProperty("aggregations")
                    .put("doc_count", GroupRequest.total(response));
            return Rows.of(request.rows(List.of(all), columns));
        }
        JsonNode buckets = response.path("aggregations").path("groups").path("buckets");
        if (buckets.size() < size || size == limit) {
            return Rows.of(request.rows(buckets, columns));
        }
        List<JsonNode> picked =
                limit == Plan.Limit.ALL && paging.pageSize() == null ? shortcut(options, activity) : null;
        return picked == null ? null : Rows.of(request.rows(picked, columns));
    }

    /** The buckets that matter, if there is a quicker way to them than paging through all. */
    private @Nullable List<JsonNode> shortcut(StatementOptions options, Activity activity) {
        List<JsonNode> estimated = top != null && options.approximate()
                ? top.buckets(ask(top.body(null), activity).path("aggregations"), false)
                : null;
        if (estimated != null) {
            activity.warn("the top groups are approximate");
            return estimated;
        }
        GroupCensus census = GroupCensus.take(request, selection.group().target(), activity);
        List<JsonNode> exact = top != null && TopGroups.isAffordable(census.groups(), census.shards())
                ? top.buckets(ask(top.body(census.groups()), activity).path("aggregations"), true)
                : null;
        if (exact != null) {
            return exact;
        } else if (census.documents() <= MOST_DOCUMENTS_INSTEAD
                && census.groups() * DOCUMENTS_PER_GROUP > census.documents()
                && options.fetchLimit().allows(census.documents())) {
            throw new Replan(work(selection.from(selection.group().knowing(IndexGroup.Kind.HAS_TOO_MANY_GROUPS))));
        }
        return census.version() != null && census.groups() < MOST_PAGES_UNPINNED * request.largestPage()
                ? unpinnedPages(census, activity)
                : null;
    }

    /** A few pages with no point in time, which lets the cluster cache them; null if a write came between. */
    private @Nullable List<JsonNode> unpinnedPages(GroupCensus census, Activity activity) {
        ObjectNode body = GroupCensus.withVersion(request.body(request.largestPage()));
        List<JsonNode> buckets = new ArrayList<>();
        for (int page = 0; page <= MOST_PAGES_UNPINNED; page++) {
            JsonNode answers = ask(body, activity).path("aggregations");
            if (!census.isCurrent(answers)) {
                return null;
            }
            JsonNode groups = answers.path("groups");
            groups.path("buckets").forEach(buckets::add);
            if (groups.path("buckets").size() < request.largestPage()) {
                return census.accountsFor(buckets) ? buckets : null;
            }
            body.withObject("/aggs/groups/composite").set("after", groups.get("after_key"));
        }

        return null;
    }

    private JsonNode ask(ObjectNode body, Activity activity) {
        JsonNode response = selection.send(() -> selection.group().target().search(body, activity), this::work);
        check(response.path("aggregations"));
        return response;
    }

    private Rows pages(BucketScan scan, List<Column> columns) {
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
                return page == null ? null : request.rows(page, columns);
            }

            @Override
            public void close() {
                scan.close();
            }
        };
    }

    private void check(JsonNode answers) {
        Plan instead = request.guards().check(answers, false);
        if (instead != null) {
            throw new Replan(work(instead));
        }
    }

    private Plan work(Plan documents) {
        return Plans.firstRows(aggregate.over(documents), sort, limit);
    }
}
