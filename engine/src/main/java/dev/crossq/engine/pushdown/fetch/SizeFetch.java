package dev.crossq.engine.pushdown.fetch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.http.ResponseException;
import dev.crossq.ccs.search.Searches;
import dev.crossq.ccs.search.Target;
import dev.crossq.ccs.view.Searcher;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.pushdown.guard.FetchContext;
import dev.crossq.engine.pushdown.guard.Outcome;
import java.util.Collections;
import java.util.List;

/** One row with about how many rows some fetches give. It only guides a choice, so it needs no particular state of the indices. */
public record SizeFetch(DocumentFetch measured) implements RowFetch {
    /** Reading so few costs less than counting them. */
    private static final long FEW = 1_000;

    /** A plan for the size of a fetch, which asks the cluster only if it must. */
    public static Plan of(Fetch fetch, Column size) {
        long most = fetch instanceof GroupFetch groups ? groups.likelySize() : ((DocumentFetch) fetch).limit();
        return fetch instanceof DocumentFetch documents && most > FEW
                ? new Plan.Scan(new SizeFetch(documents), List.of(size))
                : known(most, size);
    }

    public static Plan known(long rows, Column size) {
        return new Plan.Values(List.of(size), Collections.singletonList(new Object[] {rows}));
    }

    @Override
    public String name() {
        return measured.name();
    }

    @Override
    public String verb() {
        return "count";
    }

    @Override
    public List<Target> sources() {
        return List.of();
    }

    @Override
    public ObjectNode request(List<Column> columns, StatementOptions options) {
        return Searches.count(measured.query());
    }

    @Override
    public List<String> reasons() {
        return List.of();
    }

    @Override
    public List<String> assumptions() {
        return List.of();
    }

    @Override
    public Outcome<Rows> open(List<Column> columns, FetchContext context) {
        long size = measured.limit();
        try {
            JsonNode response = Searcher.live(measured.sources().get(0))
                    .search(request(columns, context.options()), context.activity());
            size = Math.min(size, Searches.total(response));
        } catch (ResponseException e) {
            size = Integer.MAX_VALUE; // The fetch itself will meet the same refusal, and may know a way round it.
        }
        return new Outcome.Confirmed<>(Rows.of(Collections.singletonList(new Object[] {size})));
    }
}
