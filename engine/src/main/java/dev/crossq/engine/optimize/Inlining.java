package dev.crossq.engine.optimize;

import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Moves expressions below a projection by writing its assignments into them. */
public final class Inlining {
    /** Keeps chains such as {@code eval a = a + a} from doubling without end. */
    private static final int MOST_PARTS = 2_000;

    private Inlining() {}

    /** The expression in terms of the projection's input, or null if an assignment must be computed just once. */
    public static @Nullable Expr below(Plan.Project project, Expr expr) {
        Map<Column, Expr> values = Assignment.byColumn(project.assignments());
        List<Expr> used = Exprs.columns(expr).stream()
                .map(values::get)
                .filter(Objects::nonNull)
                .toList();
        if (used.isEmpty()) {
            return expr;
        } else if (used.stream().anyMatch(value -> !Exprs.isPure(value))) {
            return null;
        }
        Expr inlined = Exprs.substitute(expr, values);
        return size(inlined) <= MOST_PARTS + size(expr)
                        && size(inlined)
                                <= 8
                                        * (size(expr)
                                                + used.stream()
                                                        .mapToInt(Inlining::size)
                                                        .sum())
                        && depth(inlined) <= 12 + depth(expr)
                ? inlined
                : null;
    }

    private static int size(Expr expr) {
        return 1 + expr.operands().stream().mapToInt(Inlining::size).sum();
    }

    private static int depth(Expr expr) {
        return 1 + expr.operands().stream().mapToInt(Inlining::depth).max().orElse(0);
    }
}
