package dev.crossq.engine.analysis;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The value that BETWEEN, IN or {@code CASE value} tests more than once. It is copied into each test, where pushdown
 * can see it, unless the copies would differ or be huge.
 */
final class Subject {
    private static final Routine ONCE = Routine.sql("once", "list_transform([{0}], {1})[1]");
    private static final int ALWAYS_COPIED = 100;
    private static final int MOST_COPIED_PARTS = 10_000;

    private Subject() {}

    /** What {@code tests} builds, using its argument so many times. */
    static Expr tested(Expr value, int uses, UnaryOperator<Expr> tests) {
        boolean random = Exprs.isRandom(value);
        if (uses < 2 || !(random || hasMoreParts(value, Math.max(ALWAYS_COPIED, MOST_COPIED_PARTS / uses)))) {
            return tests.apply(value);
        }
        Column once = Column.of("value", value.type());
        Expr result = tests.apply(once.ref());
        if (!Exprs.hasSubquery(result)) {
            return ONCE.call(result.type(), value, new Expr.Lambda(List.of(once), result));
        } else if (random) {
            throw QueryException.invalid(
                    null, "a random value cannot be tested beside a subquery", "compute it in an earlier step");
        }
        return Exprs.substitute(result, Map.of(once, value));
    }

    private static boolean hasMoreParts(Expr value, int most) {
        List<Expr> parts = new ArrayList<>(List.of(value));
        for (int i = 0; i < parts.size() && parts.size() <= most; i++) {
            parts.addAll(parts.get(i).operands());
        }
        return parts.size() > most;
    }
}
