package dev.crossq.engine.pushdown.fetch;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.pushdown.guard.FetchContext;
import dev.crossq.engine.pushdown.guard.Outcome;
import java.util.List;

/** A fetch whose rows are the cluster's findings about documents, and not the documents themselves. */
public sealed interface RowFetch extends Fetch permits FrequentValuesFetch, GroupFetch, LeaderFetch, SizeFetch {
    /** Sends its first request, and returns once that is answered. */
    Outcome<Rows> open(List<Column> columns, FetchContext context);
}
