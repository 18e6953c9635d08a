package dev.crossq.engine.local;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.type.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Answers a node's EXISTS tests by a {@link JoinWriter}, where that is faster, in columns that it adds to the node's input. */
final class ExistsWriter {
    private final PlanWriter plans;
    private final Plan input;
    private SqlRelation rows;

    ExistsWriter(PlanWriter plans, Plan input, SqlRelation rows) {
        this.plans = plans;
        this.input = input;
        this.rows = rows;
    }

    /** The input, with the columns that {@link #replace} has given. */
    SqlRelation rows() {
        return rows;
    }

    /** The column that stands for the subquery, or else the subquery. */
    Expr replace(Expr.Subquery subquery) {
        Plan source = subquery.plan();
        while (source instanceof Plan.Project
                || source instanceof Plan.Sort
                || (source instanceof Plan.Limit limit && limit.offset() == 0 && limit.count() > 0)) {
            source = source.inputs().get(0);
        }
        List<Expr> terms = new ArrayList<>();
        while (source instanceof Plan.Filter filter) {
            terms.add(filter.condition());
            source = filter.input();
        }
        if (subquery.kind() != Expr.SubqueryKind.EXISTS
                || terms.isEmpty()
                || !Plans.outerColumns(source).isEmpty()) {
            return subquery;
        }
        Plan.Join semi = new Plan.Join(Plan.JoinKind.SEMI, input, source, Exprs.and(terms));
        // Writing the source loads its files, so first see whether the condition alone rules a join out.
        if (!new JoinWriter(plans, semi, rows, rows).canMark()) {
            return subquery;
        }
        JoinWriter join = new JoinWriter(plans, semi, rows, plans.write(source, Set.of()));
        if (!join.canMark()) {
            return subquery;
        }
        Column mark = Column.of("exists", Scalar.BOOLEAN);
        rows = join.marked(mark);
        return mark.ref();
    }
}
