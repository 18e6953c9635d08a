package dev.crossq.engine.optimize;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Gives each condition on or above a join to the side, or to the join, that can test it first. */
final class PushFilterIntoJoin implements Rule {
    @Override
    public Optional<Plan> apply(Plan node) {
        if (node instanceof Plan.Filter filter && filter.input() instanceof Plan.Join join) {
            return distribute(join, Exprs.conjuncts(filter.condition()));
        }
        return node instanceof Plan.Join join ? distribute(join, List.of()) : Optional.empty();
    }

    private static Optional<Plan> distribute(Plan.Join join, List<Expr> above) {
        Set<Column> leftColumns = new HashSet<>(join.left().outputs());
        Set<Column> rightColumns = new HashSet<>(join.right().outputs());
        boolean padsLeft = (join.kind() == Plan.JoinKind.RIGHT || join.kind() == Plan.JoinKind.FULL)
                && !rejectsNulls(above, leftColumns);
        boolean padsRight = (join.kind() == Plan.JoinKind.LEFT || join.kind() == Plan.JoinKind.FULL)
                && !rejectsNulls(above, rightColumns);
        Plan.JoinKind kind = !join.kind().givesRight()
                ? join.kind()
                : padsLeft
                        ? (padsRight ? Plan.JoinKind.FULL : Plan.JoinKind.RIGHT)
                        : padsRight ? Plan.JoinKind.LEFT : Plan.JoinKind.INNER;
        List<Expr> left = new ArrayList<>();
        List<Expr> right = new ArrayList<>();
        List<Expr> on = new ArrayList<>();
        List<Expr> kept = new ArrayList<>();
        for (Expr condition : Exprs.conjuncts(join.condition())) {
            boolean filtersLeft = !padsRight && kind != Plan.JoinKind.ANTI && avoids(condition, rightColumns);
            (filtersLeft ? left : !padsLeft && avoids(condition, leftColumns) ? right : on).add(condition);
        }
        for (Expr condition : above) {
            // A comparison of arrays means more in a filter than in a join, and DuckDB finds the join keys by itself.
            boolean joins = kind == Plan.JoinKind.INNER
                    && condition instanceof Expr.Compare compare
                    && compare.comparison() == Comparison.EQUAL
                    && Exprs.isPure(condition);
            if (Plans.waitsForJoins(condition, join)) {
                kept.add(condition);
                continue;
            }
            (!padsLeft && avoids(condition, rightColumns)
                            ? left
                            : !padsRight && avoids(condition, leftColumns) ? right : joins ? on : kept)
                    .add(condition);
        }
        if (kind == join.kind() && left.isEmpty() && right.isEmpty() && kept.size() == above.size()) {
            return Optional.empty();
        }
        Plan joined = new Plan.Join(
                kind,
                Plan.Filter.of(join.left(), Exprs.and(left)),
                Plan.Filter.of(join.right(), Exprs.and(right)),
                Exprs.and(on));
        return Optional.of(Plan.Filter.of(joined, Exprs.and(kept)));
    }

    private static boolean avoids(Expr condition, Set<Column> side) {
        return !Exprs.isVolatile(condition) && Collections.disjoint(side, Exprs.columns(condition));
    }

    /** Whether some condition fails on a row that was padded with nulls on this side. */
    private static boolean rejectsNulls(List<Expr> conditions, Set<Column> side) {
        return conditions.stream().anyMatch(condition -> {
            Expr test = condition instanceof Expr.Not not ? not.operand() : condition;
            boolean strict = test instanceof Expr.In
                    || (test instanceof Expr.Compare compare && compare.comparison() != Comparison.SAME)
                    || (test instanceof Expr.IsNull && condition instanceof Expr.Not);
            return strict
                    && test.operands().stream()
                            .anyMatch(operand -> operand instanceof Expr.Ref ref && side.contains(ref.column()));
        });
    }
}
