package dev.crossq.engine.physical;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.optimize.Optimizer;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.Rows;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Computes constant expressions: in Java where they are Java's to compute, and otherwise in one DuckDB query. */
public final class Constants {
    private final Optimizer optimizer;
    private final BiFunction<Plan, List<Column>, Rows> database;

    public Constants(Optimizer optimizer, BiFunction<Plan, List<Column>, Rows> database) {
        this.optimizer = optimizer;
        this.database = database;
    }

    /** A literal for each expression. */
    public List<Expr> evaluate(List<Expr> constants) {
        List<Expr> simplified = constants.stream().map(optimizer::simplify).toList();
        List<Assignment> open = simplified.stream()
                .filter(expr -> !(expr instanceof Expr.Literal))
                .distinct()
                .map(expr -> Assignment.of("constant", expr))
                .toList();
        if (open.isEmpty()) {
            return simplified;
        }
        Plan plan = Plan.Project.adding(Plan.Values.oneRow(), open);
        @Nullable Object[] row = database.apply(plan, plan.defined()).toList().get(0);
        Map<Expr, Expr> values = new HashMap<>();
        IntStream.range(0, open.size())
                .forEach(i -> values.put(
                        open.get(i).value(),
                        new Expr.Literal(row[i], open.get(i).value().type())));
        return simplified.stream().map(expr -> values.getOrDefault(expr, expr)).toList();
    }

    /** Replaces the constants that a cluster could be given, such as {@code now() - interval 1 hour}, by their values. */
    Plan foldConditions(Plan plan) {
        Set<Expr> found = new LinkedHashSet<>();
        for (Plan node : Plans.nodes(plan)) {
            if (node instanceof Plan.Filter || node instanceof Plan.Aggregate) {
                node.expressions().forEach(expr -> collect(expr, found));
            }
        }
        if (found.isEmpty()) {
            return plan;
        }
        List<Expr> constants = List.copyOf(found);
        Map<Expr, Expr> values = new HashMap<>();
        try {
            List<Expr> literals = evaluate(constants);
            IntStream.range(0, constants.size()).forEach(i -> values.put(constants.get(i), literals.get(i)));
        } catch (QueryException e) {
            return plan; // It fails only if a row gets there.
        }
        return Plans.mapAllExpressions(plan, expr -> Exprs.replace(expr, values::get));
    }

    private static void collect(Expr expr, Set<Expr> found) {
        if (expr instanceof Expr.Literal || expr instanceof Expr.Lambda) {
            return;
        } else if (Exprs.columns(expr).isEmpty() && Exprs.isPure(expr)) {
            found.add(expr);
        } else {
            expr.operands().forEach(operand -> collect(operand, found));
        }
    }
}
