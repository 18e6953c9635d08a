package dev.crossq.ccs.scan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.http.ResponseException;
import dev.crossq.ccs.search.Outages;
import dev.crossq.ccs.search.SearchScope;
import dev.crossq.ccs.search.Searches;
import dev.crossq.ccs.view.BucketAudit;
import dev.crossq.ccs.view.Searcher;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pages of a composite aggregation, in key order and audited. The next page is fetched while one is read. */
public final class BucketScan implements AutoCloseable {
    /**
     * What the buckets must add up to.
     *
     * @param total how many documents match
     * @param arrays whether a document may be in several buckets
     */
    public record Expected(List<BucketAudit.Key> keys, long total, boolean arrays) {}

    private final Searcher searcher;
    private final ObjectNode body;
    private final Expected expected;
    private final BucketAudit audit;
    private final Activity statement;
    private final Activity activity;
    private final Prefetcher<JsonNode> pages;
    private int size;
    private boolean fetchedAll;
    private boolean ended;
    private @Nullable JsonNode afterKey;

    /**
     * Starts the scan, which closes the searcher.
     *
     * @param searcher a stable one
     * @param body a search whose {@code aggs.groups} is the composite aggregation; its size is the most to ask for at once
     */
    public BucketScan(Searcher searcher, ObjectNode body, Expected expected, Activity activity) {
        this.searcher = searcher;
        this.body = body;
        this.expected = expected;
        this.statement = activity;
        this.activity = activity.child();
        audit = new BucketAudit(expected.keys());
        size = body.at("/aggs/groups/composite/size").asInt(SearchScope.DEFAULT_WINDOW);
        pages = new Prefetcher<>(this.activity, searcher::close);
        pages.add(() -> fetchedAll ? null : fetch());
    }

    private JsonNode fetch() {
        for (int attempt = 0; ; attempt++) {
            ObjectNode request = body.deepCopy().put("track_total_hits", false);
            ObjectNode composite = request.withObject("/aggs/groups/composite").put("size", size);
            if (afterKey != null) {
                composite.set("after", afterKey);
            }
            try {
                JsonNode groups = searcher.search(searcher.scope(), request, activity, null)
                        .at("/aggregations/groups");
                fetchedAll = groups.path("buckets").size() < size;
                afterKey = groups.path("after_key");
                return groups.path("buckets");
            } catch (ResponseException e) {
                Searches.relieve(e, attempt, activity);
                int allowed = e.body().findPath("max_buckets").asInt(Integer.MAX_VALUE);
                size = Math.max(1, Math.min(allowed / 2, size / 3));
            }
        }
    }

    /** The next array of buckets, which may be empty, or null at the end. */
    public @Nullable JsonNode next() {
        JsonNode page;
        try {
            page = ended ? null : pages.next();
        } catch (ClusterException e) {
            Outages.tolerate(searcher.scope(), e, statement);
            ended = true;
            return null;
        }
        if (page != null && !audit.accept(page)) {
            throw new ClusterException(
                    ClusterException.Kind.FAILED,
                    "the cluster gave the groups of " + searcher.scope().label()
                            + " out of order; --no-pushdown groups them here");
        }
        long surplus = audit.surplus(expected.total());
        if (page == null && !ended && (surplus < 0 || (surplus > 0 && !expected.arrays()))) {
            statement.incomplete("the cluster's groups of " + searcher.scope().label() + " hold "
                    + (expected.total() + surplus) + " documents, but it counts " + expected.total());
        }
        ended = page == null;
        return page;
    }

    @Override
    public void close() {
        pages.close();
        searcher.close();
    }
}
