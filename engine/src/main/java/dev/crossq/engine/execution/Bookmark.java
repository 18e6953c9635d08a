package dev.crossq.engine.execution;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.scan.DocumentScan;
import dev.crossq.ccs.scan.ScanRequest;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.physical.Stage;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.pushdown.fetch.DocumentFetch;
import dev.crossq.engine.pushdown.guard.FetchContext;
import dev.crossq.engine.pushdown.guard.Outcome;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a statement run with a cursor stands: in which of its fetches, and where in that one's scan. */
final class Bookmark {

    private final int savedFetch;
    private final @Nullable JsonNode savedScan;
    /** Fetches are numbered as they are reached, which is one after the other. */
    private int reached;

    /** The last index of the current fetch, by which the next run knows it. Old indices are the ones that get deleted. */
    private @Nullable String landmark;

    private @Nullable DocumentScan currentScan;

    /** The scan that the cursor points into. It stays open, even once read to its end, until the cursor moves on. */
    private @Nullable DocumentScan held;

    /** @param saved an earlier run's {@link #position}, or null to start */
    Bookmark(Stage stage, @Nullable JsonNode saved) {
        if (!stage.resumes()) {
            throw QueryException.invalid(
                    null,
                    "--cursor needs a query that reads documents one by one",
                    "grouping, joins, subqueries, files, and sorts or limits that run locally cannot be resumed; see --explain");
        }

        savedFetch = saved == null ? -1 : saved.path("fetch").asInt();
        savedScan = saved == null ? null : saved.get("scan");
        if (saved != null) {
            checkSameFetch(stage, saved.path("index").textValue());
        }
    }

    /** Indices that come or go can renumber the fetches, which would repeat some rows and lose others. */
    private void checkSameFetch(Stage stage, @Nullable String index) {
        boolean same = stage.sources().stream()
                .skip(Math.max(0, savedFetch))
                .limit(1)
                .anyMatch(source -> index == null || source.indices().contains(index));
        if (!same) {
            throw QueryException.invalid(
                    null,
                    "the cursor cannot go on, since indices that the query reads have been added or deleted",
                    "--restart starts again");
        }
    }

    /** Passes over the next fetch if an earlier run has read all of it. */
    boolean skip() {
        boolean done = reached < savedFetch;
        reached += done ? 1 : 0;
        return done;
    }

    Outcome<DocumentScan> open(
            DocumentFetch fetch, List<Column> columns, @Nullable Integer pageSize, FetchContext context) {
        boolean resumes = reached == savedFetch;
        return fetch.open(columns, new ScanRequest.Paging(pageSize, true, resumes ? savedScan : null), context)
                .then(scan -> {
                    reached++;
                    landmark = fetch.sources().get(0).indices().stream()
                            .reduce((earlier, later) -> later)
                            .orElse(null);
                    currentScan = scan;
                    held = resumes ? scan : held;
                    return new Outcome.Confirmed<>(scan);
                });
    }

    boolean holds(DocumentScan scan) {
        return scan.equals(held);
    }

    JsonNode position() {
        if (held != null && !held.equals(currentScan)) {
            held.close();
        }
        held = currentScan;
        return Json.object()
                .put("fetch", reached - 1)
                .put("index", landmark)
                .set("scan", Objects.requireNonNull(currentScan).position());
    }

    void detach() {
        if (held != null) {
            held.detach();
        }
    }

    void close() {
        if (held != null) {
            held.close();
        }
    }
}
