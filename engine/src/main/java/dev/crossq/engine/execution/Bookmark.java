package dev.crossq.engine.execution;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.search.DocumentScan;
import dev.crossq.ccs.search.ScanRequest;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.optimize.Unions;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.pushdown.DocumentFetch;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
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
    Bookmark(Plan plan, @Nullable JsonNode saved) {
        if (!Plans.nodes(plan).stream().allMatch(Bookmark::canResume)) {
            throw QueryException.invalid(
                    null,
                    "--cursor needs a query that reads documents one by one",
                    "grouping, joins, subqueries, files, and sorts or limits that run locally cannot be resumed; see --explain");
        }

        savedFetch = saved == null ? -1 : saved.path("fetch").asInt();
        savedScan = saved == null ? null : saved.get("scan");
        if (saved != null) {
            checkSameFetch(plan, saved.path("index").textValue());
        }
    }

    /** Indices that come or go can renumber the fetches, which would repeat some rows and lose others. */
    private void checkSameFetch(Plan plan, @Nullable String index) {
        boolean same = Plans.nodes(plan).stream()
                .flatMap(node ->
                        node instanceof Plan.Scan scan ? Stream.of((DocumentFetch) scan.table()) : Stream.empty())
                .skip(Math.max(0, savedFetch))
                .limit(1)
                .anyMatch(fetch -> index == null || fetch.indices().contains(index));
        if (!same) {
            throw QueryException.invalid(
                    null,
                    "the cursor cannot go on, since indices that the query reads have been added or deleted",
                    "--restart starts again");
        }
    }

    private static boolean canResume(Plan node) {
        return Plans.isRowByRow(node)
                || Unions.match(node) != null
                || (node instanceof Plan.Scan scan && scan.table() instanceof DocumentFetch);
    }

    /** Passes over the next fetch if an earlier run has read all of it. */
    boolean skip() {
        boolean done = reached < savedFetch;
        reached += done ? 1 : 0;
        return done;
    }

    DocumentScan open(DocumentFetch fetch, List<Column> columns, ScanRequest.Paging paging, Activity activity) {
        boolean resumes = reached == savedFetch;
        DocumentScan scan = fetch.open(
                columns,
                new ScanRequest.Paging(paging.pageSize(), paging.keepAlive(), true, resumes ? savedScan : null),
                activity);
        reached++;
        landmark = fetch.indices().stream().reduce((earlier, later) -> later).orElse(null);
        currentScan = scan;
        held = resumes ? scan : held;
        return scan;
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
