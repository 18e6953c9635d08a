package dev.crossq.engine.execution;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.search.DocumentScan;
import dev.crossq.ccs.search.ScanRequest;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.pushdown.Demand;
import dev.crossq.engine.pushdown.DocumentFetch;
import dev.crossq.engine.pushdown.GroupFetch;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Opens a statement's fetches, and closes those that are still open when it ends. */
final class Fetches {
    private final StatementOptions options;
    private final Activity activity;
    private final FetchBudget budget;
    private final Set<Rows> open = ConcurrentHashMap.newKeySet();
    private @Nullable Bookmark bookmark;

    Fetches(StatementOptions options, Activity activity) {
        this.options = options;
        this.activity = activity;
        this.budget = new FetchBudget(options.fetchLimit());
    }

    ScanRequest.Paging paging() {
        return new ScanRequest.Paging(options.pageSize(), options.keepAlive(), false, null);
    }

    /**
     * Sends a fetch's first request.
     *
     * @param localStep the local work that its rows are for; null if they go straight to the result
     */
    Rows open(Plan.Scan leaf, @Nullable String localStep) {
        if (leaf.table() instanceof GroupFetch groups) {
            Rows rows = groups.open(leaf.columns(), paging(), options, activity);
            open.add(rows);
            return localStep == null ? rows : budget.charging(rows, groups, localStep);
        }
        DocumentFetch fetch = (DocumentFetch) leaf.table();
        if (bookmark != null && bookmark.skip()) {
            return Rows.of(List.of());
        }
        DocumentScan scan = bookmark == null
                ? fetch.open(leaf.columns(), paging(), activity)
                : bookmark.open(fetch, leaf.columns(), paging(), activity);
        Rows rows = rows(scan);
        open.add(rows);
        if (localStep == null) {
            return rows;
        } else if (scan.total().isEmpty() || fetch.demand().reading() == Demand.Reading.STOPPING_EARLY) {
            return budget.charging(rows, fetch, localStep);
        }
        budget.charge(scan.total().getAsLong(), fetch, localStep);
        return rows;
    }

    private Rows rows(DocumentScan scan) {
        return new Rows() {
            @Override
            public @Nullable List<@Nullable Object[]> next() {
                return scan.next();
            }

            @Override
            public void close() {
                if (bookmark == null || !bookmark.holds(scan)) {
                    scan.close();
                }
            }
        };
    }

    /** Makes the fetches of this plan, which are all that the statement has left to open, resumable. */
    void keepPlaceIn(Plan plan, StatementOptions.Cursor cursor) {
        bookmark = new Bookmark(plan, cursor.position());
    }

    JsonNode position() {
        return Objects.requireNonNull(bookmark).position();
    }

    void detach() {
        if (bookmark != null) {
            bookmark.detach();
        }
    }

    void close() {
        open.forEach(Rows::close);
        if (bookmark != null) {
            bookmark.close();
        }
    }
}
