package dev.crossq.engine.pushdown.fetch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.search.Target;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.InternalTable;
import java.util.List;

/** The work that one cluster does, as a leaf of the plan. */
public sealed interface Fetch extends InternalTable permits DocumentFetch, RowFetch {
    /** What it asks of the cluster, in a word. */
    String verb();

    /** The indices whose state its rows depend on. */
    List<Target> sources();

    /** The body of its first request, when these of its columns are used. */
    JsonNode request(List<Column> columns, StatementOptions options);

    /** Why the steps above it are local. */
    List<String> reasons();

    /** What its first request checks, and what happens if that is not so. */
    List<String> assumptions();

    @Override
    default boolean isSearchable() {
        return true;
    }
}
