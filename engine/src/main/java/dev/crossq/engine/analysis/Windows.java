package dev.crossq.engine.analysis;

import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.WindowSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Collects the window calls of some expressions, to be computed below them. */
public final class Windows {
    private final Map<WindowSpec, List<AggregateCall>> calls = new LinkedHashMap<>();

    public Column add(WindowSpec spec, AggregateCall call) {
        return AggregateCall.addOnce(call, calls.computeIfAbsent(spec, unused -> new ArrayList<>()));
    }

    public boolean isEmpty() {
        return calls.isEmpty();
    }

    public Plan plan(Plan rows) {
        return plan(rows, expr -> expr);
    }

    /** Adds the calls' columns, with every expression in them passed through {@link Aggregation#grouped} or the like. */
    public Plan plan(Plan rows, UnaryOperator<Expr> rewrite) {
        Plan plan = rows;
        for (Map.Entry<WindowSpec, List<AggregateCall>> window : calls.entrySet()) {
            plan = new Plan.Window(plan, window.getKey(), List.copyOf(window.getValue())).mapExpressions(rewrite);
        }
        return plan;
    }
}
