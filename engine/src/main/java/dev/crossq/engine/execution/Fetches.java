package dev.crossq.engine.execution;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.search.DocumentScan;
import dev.crossq.ccs.search.ScanRequest;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.optimize.Unions;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.plan.Table;
import dev.crossq.engine.pushdown.Demand;
import dev.crossq.engine.pushdown.DocumentFetch;
import dev.crossq.engine.pushdown.Fetch;
import dev.crossq.engine.pushdown.GroupFetch;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Opens a statement's fetches, holds them to its fetch limit, and keeps the position of a resumable one. */
final class Fetches {
    private final StatementOptions options;
    private final Activity activity;
    private final Set<Rows> open = ConcurrentHashMap.newKeySet();
    private long pulled;
    /** A resumable statement's fetches, in the order they are read. */
    private List<Table> sequence = List.of();

    private int current;
    private @Nullable DocumentScan currentScan;
    /** The scan that the cursor points into. It stays open, even once read to its end, until the cursor moves on. */
    private @Nullable DocumentScan held;

    Fetches(StatementOptions options, Activity activity) {
        this.options = options;
        this.activity = activity;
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
            return counted(tracked(groups.open(leaf.columns(), paging(), options, activity)), groups, localStep);
        }
        DocumentFetch fetch = (DocumentFetch) leaf.table();
        int number = sequence.indexOf(fetch);
        JsonNode saved = options.cursor() == null ? null : options.cursor().position();
        int savedNumber = saved == null ? -1 : saved.path("fetch").asInt();
        if (number >= 0 && number < savedNumber) {
            return Rows.of(List.of());
        }
        ScanRequest.Paging paging = new ScanRequest.Paging(
                options.pageSize(),
                options.keepAlive(),
                number >= 0,
                saved != null && number >= 0 && number == savedNumber ? saved.get("scan") : null);
        DocumentScan scan = fetch.open(leaf.columns(), paging, activity);
        if (number >= 0) {
            current = number;
            currentScan = scan;
            held = number == savedNumber ? scan : held;
        }
        boolean countsUpFront = scan.total().isPresent() && fetch.demand().reading() != Demand.Reading.STOPPING_EARLY;
        Rows rows = tracked(new Rows() {
            @Override
            public @Nullable List<@Nullable Object[]> next() {
                return scan.next();
            }

            @Override
            public void close() {
                if (!scan.equals(held)) {
                    scan.close();
                }
            }
        });
        if (localStep != null && countsUpFront) {
            pull(scan.total().getAsLong(), fetch, localStep);
        }
        return countsUpFront ? rows : counted(rows, fetch, localStep);
    }

    private Rows counted(Rows rows, Fetch fetch, @Nullable String localStep) {
        return localStep == null
                ? rows
                : Streams.map(rows, batch -> {
                    pull(batch.size(), fetch, localStep);
                    return batch;
                });
    }

    private synchronized void pull(long documents, Fetch fetch, String localStep) {
        pulled += documents;
        if (!options.fetchLimit().allows(pulled)) {
            String why = fetch.reasons().isEmpty()
                    ? "the cluster cannot do " + localStep
                    : fetch.reasons().get(0);
            throw QueryException.invalid(
                    null,
                    String.format(
                            Locale.ROOT,
                            "this would pull %,d %s from %s for local work, more than --max-fetch allows; %s",
                            pulled,
                            fetch instanceof GroupFetch ? "groups" : "documents",
                            fetch.name(),
                            why),
                    "filter first on indexed fields, such as a time range, or use match() for text; or raise --max-fetch");
        }
    }

    private Rows tracked(Rows rows) {
        open.add(rows);
        return rows;
    }

    void makeResumable(Plan plan) {
        List<Plan> nodes = Plans.nodes(plan);
        sequence = nodes.stream()
                .filter(Plan.Scan.class::isInstance)
                .map(node -> ((Plan.Scan) node).table())
                .toList();
        boolean streams = nodes.stream()
                .allMatch(node -> Plans.isRowByRow(node)
                        || Unions.match(node) != null
                        || (node instanceof Plan.Scan scan && scan.table() instanceof DocumentFetch));
        if (!streams) {
            throw QueryException.invalid(
                    null,
                    "--cursor needs a query that reads documents one by one",
                    "grouping, joins, subqueries, files, and sorts or limits that run locally cannot be resumed; see --explain");
        }
    }

    JsonNode position() {
        if (held != null && !held.equals(currentScan)) {
            held.close();
        }
        held = currentScan;
        return Json.object()
                .put("fetch", current)
                .set("scan", Objects.requireNonNull(currentScan).position());
    }

    void detach() {
        if (held != null) {
            held.detach();
        }
    }

    void close() {
        open.forEach(Rows::close);
        if (held != null) {
            held.close();
        }
    }
}
