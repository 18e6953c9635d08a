package dev.crossq.engine.execution;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.follow.ChangeFeed;
import dev.crossq.ccs.scan.DocumentScan;
import dev.crossq.ccs.scan.ScanRequest;
import dev.crossq.ccs.view.View;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.physical.Stage;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.pushdown.fetch.DocumentFetch;
import dev.crossq.engine.pushdown.fetch.Requirements;
import dev.crossq.engine.pushdown.fetch.RowFetch;
import dev.crossq.engine.pushdown.guard.FetchContext;
import dev.crossq.engine.pushdown.guard.Outcome;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Opens a statement's fetches, and closes those that are still open when it ends. */
final class Fetches {
    private final StatementOptions options;
    private final FetchContext context;
    private final FetchBudget budget;
    private final Set<Rows> open = ConcurrentHashMap.newKeySet();
    private final @Nullable ChangeFeed feed;
    private @Nullable Bookmark bookmark;

    Fetches(View view, @Nullable ChangeFeed feed, StatementOptions options, Activity activity) {
        this.feed = feed;
        this.options = options;
        this.context = new FetchContext(view, options, activity);
        this.budget = new FetchBudget(options.fetchLimit());
    }

    /** Sends a fetch's first request. */
    Outcome<Rows> open(Stage.Fetching stage) {
        if (stage.fetch() instanceof RowFetch fetch) {
            return fetch.open(stage.columns(), context).then(rows -> opened(rows, stage, OptionalLong.empty()));
        }
        DocumentFetch fetch = (DocumentFetch) stage.fetch();
        List<@Nullable Object[]> fresh = feed == null ? null : fetch.readNew(stage.columns(), feed);
        if (fresh != null) {
            return new Outcome.Confirmed<>(Rows.of(fresh));
        } else if (bookmark != null && bookmark.skip()) {
            return new Outcome.Confirmed<>(Rows.of(List.of()));
        }
        Outcome<DocumentScan> outcome = bookmark == null
                ? fetch.open(stage.columns(), new ScanRequest.Paging(options.pageSize(), false, null), context)
                : bookmark.open(fetch, stage.columns(), options.pageSize(), context);
        boolean readsAll = fetch.required().reading() != Requirements.Reading.STOPPING_EARLY;
        return outcome.then(scan -> opened(rows(scan), stage, readsAll ? scan.total() : OptionalLong.empty()));
    }

    /** {@code total} is how many rows will be read, if that is known. */
    private Outcome<Rows> opened(Rows rows, Stage.Fetching stage, OptionalLong total) {
        open.add(rows);
        if (total.isEmpty()) {
            return new Outcome.Confirmed<>(budget.charging(rows, stage));
        }
        budget.charge(total.getAsLong(), stage);
        return new Outcome.Confirmed<>(rows);
    }

    private Rows rows(DocumentScan scan) {
        return Streams.reading(Rows.from(scan::next), () -> {
            if (bookmark == null || !bookmark.holds(scan)) {
                scan.close();
            }
        });
    }

    /** Makes the fetches of this stage, which are all that the statement has left to open, resumable. */
    void keepPlaceIn(Stage stage, StatementOptions.Cursor cursor) {
        bookmark = new Bookmark(stage, cursor.position());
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
