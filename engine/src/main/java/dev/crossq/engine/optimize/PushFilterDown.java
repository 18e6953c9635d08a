package dev.crossq.engine.optimize;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Moves each condition of a filter below the step under it, where that gives the same rows. */
final class PushFilterDown implements Rule {
    @Override
    public Optional<Plan> apply(Plan node) {
        if (!(node instanceof Plan.Filter filter)) {
            return Optional.empty();
        }
        Plan input = filter.input();
        if (input instanceof Plan.Filter inner) {
            return Optional.of(new Plan.Filter(inner.input(), Exprs.and(inner.condition(), filter.condition())));
        }
        List<Expr> moved = new ArrayList<>();
        List<Expr> kept = new ArrayList<>();
        for (Expr condition : Exprs.conjuncts(filter.condition())) {
            boolean waits = Exprs.mayFail(condition)
                    && (!kept.isEmpty() || (input instanceof Plan.Unnest unnest && !unnest.keepsEmpty()));
            Expr below = waits ? null : below(input, condition);
            (below == null ? kept : moved).add(below == null ? condition : below);
        }
        if (moved.isEmpty()) {
            return Optional.empty();
        }
        Expr condition = Exprs.and(moved);
        Plan.SetOperation union = Unions.match(input);
        Plan pushed = union != null
                ? Unions.map(union, (branch, rewrite) -> new Plan.Filter(branch, rewrite.apply(condition)))
                : input.mapInputs(below -> new Plan.Filter(below, condition));
        return Optional.of(Plan.Filter.of(pushed, Exprs.and(kept)));
    }

    private static @Nullable Expr below(Plan input, Expr condition) {
        if (input instanceof Plan.Project project) {
            return Inlining.below(project, condition);
        } else if (input instanceof Plan.Sort) {
            return condition;
        } else if (Unions.match(input) != null) {
            return Exprs.hasSubquery(condition) ? null : condition;
        } else if (Exprs.isVolatile(condition)) {
            return null;
        }
        Set<Column> used = Exprs.columns(condition);
        if (input instanceof Plan.Unnest unnest) {
            return used.contains(unnest.element()) ? null : condition;
        } else if (input instanceof Plan.Window window) {
            return used.stream().allMatch(column -> window.spec().partition().contains(column.ref()))
                    ? condition
                    : null;
        } else if (input instanceof Plan.Aggregate distinct
                && distinct.wholeKeys()
                && !distinct.keys().isEmpty()) {
            return distinct.calls().stream().anyMatch(call -> used.contains(call.column()))
                    ? null
                    : Inlining.below(new Plan.Project(input, distinct.keys(), false), condition);
        }
        return null;
    }
}
