package dev.crossq.engine.execution;

import dev.crossq.ccs.Activity;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.pushdown.Demand;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Runs the small parts of a plan first, and writes their answers into the rest as constants, so that the clusters send
 * less: subqueries, the keys of a join's small side, and whatever a {@link Shortcut} asks for.
 */
final class Lookahead {
    private final Preparation preparation;
    private final JoinKeys joinKeys;
    private final SubqueryValues subqueryValues;
    private final List<Shortcut> shortcuts;
    private boolean changed;

    Lookahead(Execution backend, Preparation preparation, Activity activity) {
        this.preparation = preparation;
        this.joinKeys = new JoinKeys(backend, preparation, activity);
        this.subqueryValues = new SubqueryValues(backend);
        this.shortcuts =
                List.of(new WindowTotals(backend), new TopThreshold(backend), new FirstOfEach(preparation, activity));
    }

    Plan apply(Plan plan, List<Column> columns, Demand demand) {
        Plan rewritten = Plans.readsIndices(plan) ? rewrite(plan, new HashSet<>(columns), demand) : plan;
        return changed ? preparation.optimize(rewritten, columns) : plan;
    }

    /** {@code usedAbove} has at least the columns of the node that anything above it uses. */
    private Plan rewrite(Plan node, Set<Column> usedAbove, Demand demand) {
        for (Shortcut shortcut : shortcuts) {
            Plan quicker = shortcut.apply(node);
            if (quicker != null) {
                changed = true;
                return quicker;
            }
        }
        Set<Column> used = new HashSet<>(usedAbove);
        used.addAll(Exprs.columns(node.expressions()));
        if (node instanceof Plan.SetOperation operation) {
            operation.branches().forEach(branch -> used.addAll(branch.columns()));
        }
        Demand below = demand.below(node);
        Plan narrowed = node instanceof Plan.Join join ? joinKeys.narrow(join, used, below) : null;
        if (narrowed != null) {
            changed = true;
            return narrowed.mapInputs(side -> rewrite(preparation.optimize(side, side.outputs()), used, below));
        }
        return Plans.mapSubqueries(node.mapInputs(input -> rewrite(input, used, below)), this::rewrite);
    }

    private Expr rewrite(Expr.Subquery subquery) {
        Expr known = Plans.outerColumns(subquery.plan()).isEmpty() ? subqueryValues.replace(subquery) : null;
        changed |= known != null;
        return known != null
                ? known
                : subquery.withPlan(rewrite(
                        subquery.plan(), new HashSet<>(subquery.columns()), Demand.ofResult(subquery.columns())));
    }
}
