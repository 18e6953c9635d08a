package dev.crossq.engine.physical.shortcut;

import dev.crossq.engine.local.Workspace;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Deferred;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Probe;
import dev.crossq.engine.type.Scalar;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a subquery that does not depend on the row by its answer.
 *
 * <pre>user IN (SELECT …)  →  user IN ('ann', 'bob')</pre>
 */
final class SubqueryValues {
    private static final int MOST_CANDIDATES = 130_000;

    private SubqueryValues() {}

    /** Null if it is better left to run with the rest. */
    static @Nullable Expr replace(Expr.Subquery subquery) {
        if (subquery.kind() == Expr.SubqueryKind.IN) {
            return subquery.columns().size() == 1 && subquery.columns().get(0).type() instanceof Scalar
                    ? in(subquery)
                    : null;
        }
        boolean scalar = subquery.kind() == Expr.SubqueryKind.SCALAR;
        Probe probe =
                new Probe("a subquery's value", new Plan.Limit(subquery.plan(), 0, scalar ? 2 : 1), subquery.columns());
        return Deferred.value(probe, subquery.type(), List.of(), answer -> {
            List<@Nullable Object[]> rows = answer.toList();
            if (rows.size() > 1) {
                throw Workspace.tooManyRows();
            }
            return scalar
                    ? new Expr.Literal(rows.isEmpty() ? null : rows.get(0)[0], subquery.type())
                    : Exprs.literal(!rows.isEmpty());
        });
    }

    private static Expr in(Expr.Subquery subquery) {
        Assignment candidate = Assignment.of(
                subquery.columns().get(0).name(), subquery.columns().get(0).ref());
        List<Column> columns = List.of(candidate.column());
        Plan distinct = new Plan.Aggregate(subquery.plan(), List.of(candidate), List.of(), false);
        Plan kept = Deferred.once(new Probe("a subquery's distinct values", distinct, columns), columns);
        Probe few = new Probe("those values, if they are few", new Plan.Limit(kept, 0, MOST_CANDIDATES + 1L), columns);
        return Deferred.value(few, Scalar.BOOLEAN, subquery.values(), answer -> {
            List<@Nullable Object[]> rows = answer.toList();
            if (rows.size() > MOST_CANDIDATES) {
                return new Expr.Subquery(subquery.kind(), subquery.values(), kept, columns);
            }
            List<Object> values =
                    rows.stream().map(row -> row[0]).filter(Objects::nonNull).toList();
            Expr among = new Expr.In(subquery.values().get(0), values);
            return values.size() < rows.size()
                    ? Exprs.or(among, Exprs.nullOf(Scalar.BOOLEAN))
                    : values.isEmpty() ? Exprs.FALSE : among;
        });
    }
}
