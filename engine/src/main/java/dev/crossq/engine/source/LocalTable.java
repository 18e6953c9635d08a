package dev.crossq.engine.source;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Table;
import java.util.List;
import java.util.Set;

/** A table that DuckDB reads by itself, such as a file. */
public interface LocalTable extends Table {
    /**
     * SQL that reads the table.
     *
     * @param from what stands after FROM
     * @param values an expression for each column asked for, of the DuckDB type that the engine uses for its type
     * @param order expressions that put the rows in stored order, which is also the order they must come in unasked
     * @param arrays the columns that may hold arrays although their type is not an Array
     */
    record Reading(String from, List<String> values, List<String> order, Set<Column> arrays) {}

    /**
     * Makes the table ready to be read.
     *
     * @param rowLimit no more than this many of its first rows are used
     */
    Reading read(List<Column> columns, long rowLimit);

    /** Makes it ready for a filter on these columns, so that it may leave out rows for which the condition is not true. */
    default Reading read(List<Column> columns, Expr condition) {
        return read(columns, Plan.Limit.ALL);
    }

    @Override
    default boolean isSearchable() {
        return false;
    }
}
