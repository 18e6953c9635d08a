package dev.crossq.engine.session;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Table;

/**
 * A plan that can be followed: what it makes of a row of its source depends on no other row of that source.
 *
 * @param plan without its final limit
 * @param limit after how many rows it is done
 */
record RowByRow(Plan plan, long limit) {
    /** Refuses any other plan. */
    static RowByRow of(Plan plan, Table source) {
        if (Plans.nodes(plan).stream()
                .flatMap(node -> node.expressions().stream())
                .anyMatch(RowByRow::dependsOnAllRows)) {
            throw refusal(plan);
        }
        return withoutLimit(plan, source);
    }

    private static RowByRow withoutLimit(Plan plan, Table source) {
        if (plan instanceof Plan.Limit limit && limit.offset() == 0) {
            RowByRow below = withoutLimit(limit.input(), source);
            return new RowByRow(below.plan, Math.min(below.limit, limit.count()));
        } else if (plan instanceof Plan.Project project) {
            RowByRow below = withoutLimit(project.input(), source);
            return new RowByRow(project.mapInputs(input -> below.plan), below.limit);
        }
        Plan step = plan;
        while (step instanceof Plan.Filter
                || step instanceof Plan.Project
                || step instanceof Plan.Unnest
                || (step instanceof Plan.Join join
                        && join.kind() != Plan.JoinKind.RIGHT
                        && join.kind() != Plan.JoinKind.FULL)) {
            step = step.inputs().get(0);
        }
        if (!(step instanceof Plan.Scan scan && scan.table().equals(source))) {
            throw refusal(step);
        }
        return new RowByRow(plan, Plan.Limit.ALL);
    }

    private static boolean dependsOnAllRows(Expr expr) {
        return Exprs.contains(
                expr,
                part -> part instanceof Expr.Call call && call.routine().implementation() instanceof Routine.Pending);
    }

    private static QueryException refusal(Plan step) {
        String what = step instanceof Plan.Aggregate
                ? "grouping"
                : step instanceof Plan.Sort
                        ? "sorting"
                        : step instanceof Plan.Limit
                                ? "a limit before other steps"
                                : step instanceof Plan.SetOperation ? "a union" : "one of its steps";
        return QueryException.invalid(
                null,
                "this statement cannot be followed, since " + what
                        + (step instanceof Plan.SetOperation
                                ? " has several sources"
                                : " needs more than one row at a time"),
                "\\watch in the shell runs it again and again");
    }
}
