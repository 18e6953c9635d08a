package dev.crossq.engine.analysis;

import dev.crossq.ccs.resolve.Clusters;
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

    /** Runs a plan now, giving these columns in its order. */
    Rows run(Plan plan, List<Column> columns);

    /** Reads and closes the rows, keeping them, on disk if need be, until the statement ends. */
    Plan store(List<Column> columns, Rows rows);
}
