package dev.crossq.engine.optimize;

import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Moves work into the branches of a UNION ALL. */
public final class Unions {
    private Unions() {}

    public static Plan.@Nullable SetOperation match(Plan plan) {
        return plan instanceof Plan.SetOperation union && union.kind() == Plan.SetKind.UNION_ALL ? union : null;
    }

    /** Plans that all give these very columns, one after the other. */
    public static Plan of(List<Plan> plans, List<Column> columns) {
        if (plans.size() <= 1) {
            return plans.isEmpty() ? new Plan.Values(columns, List.of()) : plans.get(0);
        }
        return new Plan.SetOperation(
                Plan.SetKind.UNION_ALL,
                plans.stream().map(plan -> new Plan.Branch(plan, columns)).toList(),
                columns);
    }

    /** Rewrites expressions over the union's columns to the branch's. */
    public static UnaryOperator<Expr> into(Plan.SetOperation union, Plan.Branch branch) {
        Map<Column, Expr> columns = new HashMap<>();
        for (int i = 0; i < union.columns().size(); i++) {
            columns.put(union.columns().get(i), branch.columns().get(i).ref());
        }
        return expr -> Exprs.substitute(expr, columns);
    }

    /** The union with each branch's plan replaced by one that keeps its columns. */
    static Plan map(Plan.SetOperation union, BiFunction<Plan, UnaryOperator<Expr>, Plan> change) {
        return new Plan.SetOperation(
                union.kind(),
                union.branches().stream()
                        .map(branch ->
                                new Plan.Branch(change.apply(branch.plan(), into(union, branch)), branch.columns()))
                        .toList(),
                union.columns());
    }

    /** One branch in the union's place. */
    static Plan alone(Plan.SetOperation union, Plan.Branch branch) {
        if (branch.columns().equals(union.columns())) {
            return branch.plan();
        }
        return new Plan.Project(
                branch.plan(),
                IntStream.range(0, union.columns().size())
                        .mapToObj(i -> new Assignment(
                                union.columns().get(i), branch.columns().get(i).ref()))
                        .toList(),
                false);
    }
}
