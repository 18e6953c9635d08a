package dev.crossq.engine.analysis;

import dev.crossq.ccs.resolve.Clusters;
import dev.crossq.ccs.view.View;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.plan.Table;
import dev.crossq.grammar.ast.SourceName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What analysis needs from the rest of the engine. */
public interface Backend {
    /** Indices, or files, as one table. */
    Table open(List<SourceName> names);

    /** Whether the name stands for files, which are not opened together with indices. */
    boolean isFile(SourceName name);

    Clusters clusters();

    /** The value of an expression that uses no column. */
    @Nullable
    Object evaluate(Expr constant);

    /** The statement's view of the clusters, for work that is no plan. */
    View view();

    /**
     * Runs a plan during analysis, giving these columns in its order.
     *
     * @param onlyRead whether the statement is sure to read no index besides
     */
    Rows readNow(Plan plan, List<Column> columns, boolean onlyRead);

    /** Reads and closes the rows, keeping them, on disk if need be, until the statement ends. */
    Plan store(List<Column> columns, Rows rows);
}
