package dev.crossq.engine.function;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Provenance;
import dev.crossq.engine.plan.Routine;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A value that BETWEEN, IN, {@code CASE value} or a function such as {@code nullif} uses more than once. It is copied to
 * each place, where pushdown can see it, unless the copies would differ or be large: nested, they would double each time.
 */
public final class Subject {
    private static final Routine ONCE = Routine.sql("once", "list_transform([{0}], {1})[1]");
    private static final int MOST_COPIED_PARTS = 100;

    private Subject() {}

    /** What {@code tests} builds, using its argument so many times. */
    public static Expr tested(Expr value, int uses, UnaryOperator<Expr> tests) {
        if (uses < 2 || mayBeCopied(value)) {
            return tests.apply(value);
        }
        // Its id depends on the value alone, so that GROUP BY finds the same expression again.
        Column once = new Column(
                Long.MAX_VALUE - Integer.toUnsignedLong(value.hashCode()),
                "value",
                value.type(),
                null,
                Provenance.of(value));
        Expr result = tests.apply(once.ref());
        if (!Exprs.hasSubquery(result)) {
            return ONCE.call(result.type(), value, new Expr.Lambda(List.of(once), result));
        } else if (Exprs.isRandom(value)) {
            throw QueryException.invalid(
                    null, "a random value cannot be tested beside a subquery", "compute it in an earlier step");
        }
        return Exprs.substitute(result, Map.of(once, value));
    }

    /** A function's result, in which no argument is computed twice that must not be. */
    static Expr computedOnce(Expr result, List<Expr> arguments) {
        IdentityHashMap<Expr, Integer> uses = new IdentityHashMap<>();
        arguments.forEach(argument -> uses.put(argument, 0));
        count(result, uses);
        Expr shared = result;
        for (Expr argument : arguments) {
            Expr whole = shared;
            if (uses.getOrDefault(argument, 0) > 1 && !mayBeCopied(argument)) {
                IdentityHashMap<Expr, Expr> places = new IdentityHashMap<>();
                arguments.forEach(other -> places.put(other, other));
                shared = tested(argument, 2, once -> {
                    places.put(argument, once);
                    return Exprs.replace(whole, places::get);
                });
            }
        }
        return shared;
    }

    private static void count(Expr expr, IdentityHashMap<Expr, Integer> uses) {
        if (uses.computeIfPresent(expr, (argument, earlier) -> earlier + 1) == null) {
            expr.operands().forEach(operand -> count(operand, uses));
        }
    }

    private static boolean mayBeCopied(Expr value) {
        List<Expr> parts = new ArrayList<>(List.of(value));
        for (int i = 0; i < parts.size() && parts.size() <= MOST_COPIED_PARTS; i++) {
            parts.addAll(parts.get(i).operands());
        }
        return parts.size() <= MOST_COPIED_PARTS && !Exprs.isRandom(value);
    }
}
