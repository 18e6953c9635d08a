package dev.crossq.ccs.scan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.document.Hit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Pages through a stretch of a snapshot with {@code search_after}.
 *
 * <p>On OpenSearch no sort key is unique across shards, indices and clusters, but hits that tie on every key and on
 * {@code _doc} are at most one for each shard. So the hits that tie with a full page's last are held back, and the next
 * page starts just before them.
 */
final class DocumentRange implements Prefetcher.Producer<List<Hit>> {
    private final Pager pager;
    private final Activity activity;
    private @Nullable List<@Nullable Object> after;
    private long end = Long.MAX_VALUE;
    private int shards;
    private long remaining;
    private int least = 2;
    private int heldBack;

    private boolean done;

    /** @param remaining the most hits to give */
    DocumentRange(Pager pager, @Nullable List<@Nullable Object> after, long remaining, Activity activity) {

        this.pager = pager;
        this.after = after;
        this.remaining = remaining;
        this.activity = activity;
    }

    /** Makes it end before a document number. Only for a scan sorted by {@code _doc} alone. */
    DocumentRange before(long documentNumber, int shardCount) {
        end = documentNumber;
        shards = shardCount;
        return this;
    }

    boolean isDone() {
        return done;
    }

    @Override
    public @Nullable List<Hit> next() {
        while (!done) {
            List<Hit> hits = advance(fetch(Json.object(), Integer.MAX_VALUE));
            if (!hits.isEmpty()) {
                return hits;
            }
        }
        return null;
    }

    Page fetch(ObjectNode extras, int most) {
        if (after != null) {
            extras.set("search_after", Sorting.toJson(after));
        }
        if (pager.mustCountHits()) {
            extras.put("track_total_hits", true);
        }
        int wanted =
                (int) Math.min(remaining, Math.min(Math.min(most, pager.size.preferred()), toPassTheEnd()) + heldBack);
        return pager.fetch(wanted, (int) Math.min(remaining, least), extras, activity);
    }

    /** Each shard has a document number at most once, so a page of this many hits ends in the next stretch. */
    private long toPassTheEnd() {
        return end == Long.MAX_VALUE
                ? Integer.MAX_VALUE
                : (end - (after == null ? 0 : pager.sorting.documentNumber(after)) + 1) * shards;
    }

    /** The hits of a page that are now certain, after which the next page will start. */
    List<Hit> advance(Page page) {
        List<Hit> hits = page.hits();
        int count = (int) Math.min(hits.size(), remaining);
        while (count > 0 && end != Long.MAX_VALUE && pager.sorting.documentNumber(hits.get(count - 1)) >= end) {
            count--;
        }
        done = !page.more() || count < hits.size() || count == remaining;
        if (!done) {
            count = holdBackTies(hits, pager.readsOneShard(page));
        }
        remaining -= count;
        return hits.subList(0, count);
    }

    private int holdBackTies(List<Hit> hits, boolean oneShard) {
        Hit last = hits.get(hits.size() - 1);
        if (oneShard || pager.sorting.canContinueAfter(last.sort())) {
            after = last.sort();
            return hits.size();
        }
        int certain = hits.size() - 1;
        while (certain > 0 && pager.sorting.tie(hits.get(certain - 1).sort(), last.sort())) {
            certain--;
        }
        if (certain == 0 && hits.size() >= pager.size.window()) {
            throw new ClusterException(
                    ClusterException.Kind.FAILED,
                    "cannot page through " + pager.scope.label() + ": its max_result_window of " + pager.size.window()
                            + " must be larger than its number of shards");
        }
        least = certain == 0 ? 2 * hits.size() : least;
        heldBack = hits.size() - certain;
        after = pager.sorting.from(last.sort(), pager.sorting.documentNumber(last));
        return certain;
    }
}
