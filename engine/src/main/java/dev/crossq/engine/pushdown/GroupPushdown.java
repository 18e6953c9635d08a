package dev.crossq.engine.pushdown;

import dev.crossq.engine.optimize.Optimizer;
import dev.crossq.engine.optimize.Unions;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.FrequentValues;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.pushdown.fetch.FrequentValuesFetch;
import dev.crossq.engine.pushdown.fetch.GroupFetch;
import dev.crossq.engine.pushdown.group.GroupChoice;
import dev.crossq.engine.pushdown.group.GroupKey;
import dev.crossq.engine.pushdown.group.GroupMetric;
import dev.crossq.engine.pushdown.guard.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Gives a grouping to the clusters: whole, or else a partial one below a filter, a union or a join. */
final class GroupPushdown {
    private final Optimizer optimizer;
    private final UnaryOperator<Plan> pushBelow;

    /** {@code pushBelow} pushes down what is left under the grouping. */
    GroupPushdown(Optimizer optimizer, UnaryOperator<Plan> pushBelow) {
        this.optimizer = optimizer;
        this.pushBelow = pushBelow;
    }

    /** The grouping with the steps on top of it; null if the clusters can do none of it. */
    @Nullable
    Plan push(Plan.Aggregate aggregate, Top top) {
        Plan input = aggregate.input();
        Plan grouped;
        if (FrequentValues.isAskedBy(aggregate)) {
            grouped = FrequentValuesFetch.plan(aggregate, optimizer);
        } else if (Selection.matches(input)) {
            Selection selection = Selection.of(input, Selection.Purpose.GROUPING);
            Plan whole = selection.residual().isEmpty()
                    ? GroupFetch.plan(selection, aggregate, top.sort(), top.end(), List.of())
                    : null;
            if (whole != null) {
                return top.limitOver(whole);
            }
            grouped = byInputs(aggregate, selection, true);
            grouped = grouped != null ? grouped : byInputs(aggregate, selection, false);
        } else {
            Plan.SetOperation union = Unions.match(input);
            grouped = union != null ? inEachBranch(aggregate, union) : beforeJoin(aggregate);
        }
        return grouped == null ? null : top.over(grouped);
    }

    /** Has the cluster group by the fields, and maybe the conditions, that the rest is computed from. */
    private static @Nullable Plan byInputs(Plan.Aggregate aggregate, Selection selection, boolean byConditions) {
        PartialAggregation split = new PartialAggregation(
                aggregate,
                selection.scan().columns(),
                key -> GroupKey.of(key, selection, true) != null
                        || (byConditions && GroupChoice.of(key, selection) != null),
                call -> GroupMetric.of(call, selection) != null);
        Expr residual = split.between(Exprs.and(selection.residual()));
        Plan.Aggregate partial = split.partial(aggregate.input());
        List<String> reasons = new ArrayList<>(selection.reasons());
        reasons.add("the cluster groups by what the answer is computed from, and the rest is local");
        Plan groups = partial == null ? null : GroupFetch.plan(selection, partial, List.of(), Plan.Limit.ALL, reasons);
        return groups == null ? null : split.merged(Plan.Filter.of(groups, residual));
    }

    private @Nullable Plan inEachBranch(Plan.Aggregate aggregate, Plan.SetOperation union) {
        PartialAggregation split = splitOver(aggregate, union, expr -> true);
        Plan.Aggregate partial = split.partial(union);
        if (partial == null || !Plans.readsIndices(union)) {
            return null;
        }
        List<Plan> branches = union.branches().stream()
                .map(branch -> pushPartial(partial.over(branch.plan()).mapExpressions(Unions.into(union, branch))))
                .toList();
        return split.merged(Unions.of(branches, partial.defined()));
    }

    /** Groups one side of a join by what the join and the grouping use of it. */
    private @Nullable Plan beforeJoin(Plan.Aggregate aggregate) {
        Plan input = aggregate.input();
        Expr where = input instanceof Plan.Filter filter ? filter.condition() : Exprs.TRUE;
        if (!((input instanceof Plan.Filter filter ? filter.input() : input) instanceof Plan.Join join)) {
            return null;
        }
        return switch (join.kind()) {
            case LEFT, SEMI, ANTI -> onLeftSide(aggregate, where, join);
            case RIGHT -> onLeftSide(aggregate, where, swapped(join, Plan.JoinKind.LEFT));
            case INNER -> {
                Plan grouped = onLeftSide(aggregate, where, join);
                yield grouped != null ? grouped : onLeftSide(aggregate, where, swapped(join, join.kind()));
            }
            case FULL -> null;
        };
    }

    private static Plan.Join swapped(Plan.Join join, Plan.JoinKind kind) {
        return new Plan.Join(kind, /* left= */ join.right(), /* right= */ join.left(), join.condition());
    }

    private @Nullable Plan onLeftSide(Plan.Aggregate aggregate, Expr where, Plan.Join join) {
        if (!Plans.readsIndices(join.left())) {
            return null;
        }
        // Below the join, a cast would meet rows that the join drops or that a condition on its other side spares.
        PartialAggregation split = splitOver(aggregate, join.left(), expr -> !Exprs.mayFail(expr));
        Expr on = split.between(join.condition());
        Expr kept = split.between(where);
        Plan.Aggregate partial = split.partial(join.left());
        Plan left = partial == null ? null : pushPartial(partial);
        if (left == null
                || Plans.nodes(left).stream()
                        .noneMatch(node -> node instanceof Plan.Scan scan && scan.table() instanceof GroupFetch)) {
            return null;
        }
        return split.merged(Plan.Filter.of(new Plan.Join(join.kind(), left, pushBelow.apply(join.right()), on), kept));
    }

    /** The partial grouping may compute anything that is {@code safe}, since it is pushed down in turn. */
    private static PartialAggregation splitOver(Plan.Aggregate aggregate, Plan input, Predicate<Expr> safe) {
        return new PartialAggregation(
                aggregate,
                input.outputs(),
                key -> !Exprs.hasSubquery(key) && safe.test(key),
                call -> safe.test(call.filter()) && call.arguments().stream().allMatch(safe));
    }

    private Plan pushPartial(Plan.Aggregate partial) {
        return pushBelow.apply(optimizer.optimize(partial, partial.defined()));
    }
}
