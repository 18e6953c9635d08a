package dev.crossq.engine.execution;

import dev.crossq.engine.analysis.Backend;
import dev.crossq.engine.local.Workspace;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.type.Scalar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replaces a subquery that does not depend on the row by its answer. */
final class SubqueryValues {
    private static final int MOST_CANDIDATES = 130_000;

    private final Backend backend;

    SubqueryValues(Backend backend) {
        this.backend = backend;
    }

    /** Null if it is better left to run with the rest. */
    @Nullable
    Expr replace(Expr.Subquery subquery) {
        if (subquery.kind() == Expr.SubqueryKind.IN) {
            return subquery.columns().size() == 1 && subquery.columns().get(0).type() instanceof Scalar
                    ? in(subquery)
                    : null;
        }
        boolean scalar = subquery.kind() == Expr.SubqueryKind.SCALAR;
        List<@Nullable Object[]> rows = backend.run(
                        new Plan.Limit(subquery.plan(), 0, scalar ? 2 : 1), subquery.columns())
                .toList();
        if (rows.size() > 1) {
            throw Workspace.tooManyRows();
        }
        return scalar
                ? new Expr.Literal(rows.isEmpty() ? null : rows.get(0)[0], subquery.type())
                : Exprs.literal(!rows.isEmpty());
    }

    private Expr in(Expr.Subquery subquery) {
        Assignment candidate = Assignment.of(
                subquery.columns().get(0).name(), subquery.columns().get(0).ref());
        List<Column> columns = List.of(candidate.column());
        Plan stored = backend.store(
                columns,
                backend.run(new Plan.Aggregate(subquery.plan(), List.of(candidate), List.of(), false), columns));
        Candidates candidates = Candidates.read(stored, candidate.column(), MOST_CANDIDATES, backend);
        return candidates == null
                ? new Expr.Subquery(subquery.kind(), subquery.values(), stored, columns)
                : candidates.contain(subquery.values().get(0));
    }
}
