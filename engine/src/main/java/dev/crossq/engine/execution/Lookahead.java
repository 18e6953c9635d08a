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
 * less: subqueries, the keys of a join's small side, and aggregates over a window.
 */
final class Lookahead {
    private final Execution backend;
    private final Preparation preparation;
    private final Activity activity;
    private boolean changed;

    Lookahead(Execution backend, Preparation preparation, Activity activity) {
        this.backend = backend;
        this.preparation = preparation;
        this.activity = activity;
    }

    Plan apply(Plan plan, List<Column> columns, Demand demand) {
        Plan rewritten = Plans.readsIndices(plan) ? rewrite(plan, new HashSet<>(columns), demand) : plan;
        return changed ? preparation.optimize(rewritten, columns) : plan;
    }

    /** Whether the plan is the documents of indices, at most filtered. */
    static boolean isPlainScan(Plan plan) {
        return (plan instanceof Plan.Filter filter ? filter.input() : plan) instanceof Plan.Scan scan
                && scan.table().isSearchable();
    }

    /** Whether the plan can run by itself, and gives the same when it runs again. */
    static boolean isRepeatable(Plan plan) {
        return Plans.outerColumns(plan).isEmpty()
                && Plans.nodes(plan).stream()
                        .flatMap(node -> node.expressions().stream())
                        .noneMatch(expr -> Exprs.isVolatile(expr) || Exprs.hasSubquery(expr));
    }

    /** {@code usedAbove} has at least the columns of the node that anything above it uses. */
    private Plan rewrite(Plan node, Set<Column> usedAbove, Demand demand) {
        Set<Column> used = new HashSet<>(usedAbove);
        used.addAll(Exprs.columns(node.expressions()));
        if (node instanceof Plan.SetOperation operation) {
            operation.branches().forEach(branch -> used.addAll(branch.columns()));
        }
        Demand below = demand.below(node);
        Plan ahead = node instanceof Plan.Join join
                ? new JoinKeys(backend, preparation, activity).narrow(join, used, below)
                : new WindowTotals(backend).inline(node);
        ahead = ahead != null ? ahead : new TopThreshold(backend).narrow(node);
        Plan few = ahead != null ? null : new FirstOfEach(preparation, activity).narrow(node);
        if (few != null) {
            changed = true;
            return few;
        }
        if (ahead != null) {
            changed = true;
            return ahead instanceof Plan.Join
                    ? ahead.mapInputs(side -> rewrite(preparation.optimize(side, side.outputs()), used, below))
                    : ahead;
        }
        return Plans.mapSubqueries(node.mapInputs(input -> rewrite(input, used, below)), subquery -> {
            Expr known = Plans.outerColumns(subquery.plan()).isEmpty()
                    ? new SubqueryValues(backend).replace(subquery)
                    : null;
            changed |= known != null;
            return known != null
                    ? known
                    : subquery.withPlan(rewrite(
                            subquery.plan(), new HashSet<>(subquery.columns()), Demand.ofResult(subquery.columns())));
        });
    }
}
