package dev.crossq.ccs.scan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.search.Outages;
import dev.crossq.ccs.search.SearchScope;
import dev.crossq.ccs.view.BucketAudit;
import dev.crossq.ccs.view.Searcher;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pages of a grouping, audited. The next page is fetched while one is read. */
public final class BucketScan implements AutoCloseable {
    private static final int PARTITIONS_AT_ONCE = 2;

    /**
     * What the buckets must add up to.
     *
     * @param total how many documents match
     * @param arrays whether a document may be in several buckets
     */
    public record Expected(List<BucketAudit.Key> keys, long total, boolean arrays) {}

    private final Searcher searcher;
    private final Expected expected;
    private final BucketAudit audit;
    private final Activity statement;
    private final Activity activity;
    private final Prefetcher<JsonNode> pages;
    private boolean ended;

    private BucketScan(Searcher searcher, Expected expected, List<BucketAudit.Key> order, Activity activity) {
        this.searcher = searcher;
        this.expected = expected;
        this.statement = activity;
        this.activity = activity.child();
        audit = new BucketAudit(order);
        pages = new Prefetcher<>(this.activity, searcher::close);
    }

    /**
     * Gives the groups in key order, and then closes the searcher.
     *
     * @param searcher a stable one
     * @param body a search whose {@code aggs.groups} is a composite aggregation; its size is the most to ask for at once
     */
    public static BucketScan inOrder(Searcher searcher, ObjectNode body, Expected expected, Activity activity) {
        BucketScan scan = new BucketScan(searcher, expected, expected.keys(), activity);
        scan.pages.add(new CompositePages(searcher, body, scan.activity));
        return scan;
    }

    /**
     * Gives the groups in no order, which costs a cluster several times less.
     *
     * @param body a search whose {@code aggs.groups} is a terms aggregation in key order, and {@code aggs.null} the keyless group
     * @param groups about how many there are
     */
    public static BucketScan inAnyOrder(
            Searcher searcher, ObjectNode body, double groups, Expected expected, Activity activity) {
        BucketScan scan = new BucketScan(searcher, expected, List.of(), activity);
        TermPartitions partitions = new TermPartitions(searcher, body, groups, expected.keys(), scan.activity);
        scan.pages.addAll(Collections.nCopies(PARTITIONS_AT_ONCE, partitions));
        return scan;
    }

    static ClusterException outOfOrder(SearchScope scope) {
        return new ClusterException(
                ClusterException.Kind.FAILED,
                "the cluster gave the groups of " + scope.label() + " out of order; --no-pushdown groups them here");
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
            throw outOfOrder(searcher.scope());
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
