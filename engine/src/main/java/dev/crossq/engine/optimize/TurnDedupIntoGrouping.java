package dev.crossq.engine.optimize;

import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeping the first row for each key is a grouping, if the grouping above it looks at nothing but the keys. */
final class TurnDedupIntoGrouping implements Rule {
    @Override
    public Optional<Plan> apply(Plan node) {
        if (!(node instanceof Plan.Aggregate aggregate)
                || aggregate.usesInputOrder()
                || !(aggregate.input() instanceof Plan.Filter filter)
                || !(filter.input() instanceof Plan.Window window)
                || window.firstRowsKept(filter.condition()) != 1) {
            return Optional.empty();
        }
        List<Assignment> keys = window.spec().partition().stream()
                .map(key ->
                        Assignment.of(key instanceof Expr.Ref ref ? ref.column().name() : "key", key))
                .toList();
        Map<Expr, Expr> keyColumns = new HashMap<>();
        keys.forEach(key -> keyColumns.put(key.value(), key.column().ref()));
        Plan.Aggregate above = aggregate.mapExpressions(expr -> Exprs.replace(expr, keyColumns::get));
        if (keys.isEmpty()
                || !Collections.disjoint(Exprs.columns(above.expressions()), new HashSet<>(window.outputs()))) {
            return Optional.empty();
        }
        return Optional.of(above.over(new Plan.Aggregate(window.input(), keys, List.of(), true)));
    }
}
