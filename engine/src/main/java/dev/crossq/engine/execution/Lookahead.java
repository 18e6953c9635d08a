package dev.crossq.engine.execution;

import dev.crossq.ccs.Activity;
import dev.crossq.engine.analysis.Backend;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import java.util.List;

/**
 * Runs the small parts of a plan first, and writes their answers into the rest as constants, so that the clusters send
 * less: subqueries, the keys of a join's small side, and aggregates over a window.
 */
final class Lookahead {
    private final Backend backend;
    private final Preparation preparation;
    private final Activity activity;
    private boolean changed;

    Lookahead(Backend backend, Preparation preparation, Activity activity) {
        this.backend = backend;
        this.preparation = preparation;
        this.activity = activity;
    }

    Plan apply(Plan plan, List<Column> columns) {
        Plan rewritten = Plans.readsIndices(plan) ? rewrite(plan) : plan;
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

    private Plan rewrite(Plan node) {
        Plan ahead = node instanceof Plan.Join join
                ? new JoinKeys(backend, preparation, activity).narrow(join)
                : new WindowTotals(backend).inline(node);
        ahead = ahead != null ? ahead : new FirstOfEach(backend).narrow(node);
        if (ahead != null) {
            changed = true;
            return ahead instanceof Plan.Join
                    ? ahead.mapInputs(side -> rewrite(preparation.optimize(side, side.outputs())))
                    : ahead;
        }
        return Plans.mapSubqueries(node.mapInputs(this::rewrite), subquery -> {
            Expr known = Plans.outerColumns(subquery.plan()).isEmpty()
                    ? new SubqueryValues(backend).replace(subquery)
                    : null;
            changed |= known != null;
            return known != null ? known : subquery.withPlan(rewrite(subquery.plan()));
        });
    }
}
