package dev.crossq.engine.local;

import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.type.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the bounds in a limit on a distance: {@code abs(a - b) < 5} implies that {@code a <= b + 5} and {@code b <= a + 5}. */
final class Distances {
    /** The routines of {@code timestampdiff} whose unit has one length, in microseconds. */
    private static final Map<String, Double> UNITS = Map.of(
            "microseconds between", 1.0,
            "milliseconds between", 1e3,
            "seconds between", 1e6,
            "minutes between", 6e7,
            "hours between", 36e8,
            "days between", 864e8);

    private static final Routine AS_DOUBLE = Routine.sql("position", "{0}");
    private static final Routine MICROS = Routine.sql("micros", "epoch_us({0})");

    /** A sum of doubles, moved up by more than their rounding can have taken off. */
    private static final Routine AT_LEAST_SUM = Routine.sql("reach", "{0} + {1} + (abs({0}) + abs({1})) * 1e-14");

    /** A value that is {@code (to - from) / unit}, give or take {@code slack}. */
    private record Difference(Expr to, Expr from, double unit, double slack) {
        Difference reversed() {
            return new Difference(/* to= */ from, /* from= */ to, unit, slack);
        }

        Expr atMost(double most) {
            return new Expr.Compare(
                    Comparison.LESS_OR_EQUAL,
                    to,
                    AT_LEAST_SUM.call(Scalar.DOUBLE, from, Exprs.literal((most + slack) * unit)));
        }
    }

    private record Limit(Expr value, boolean upper, double number) {}

    private Distances() {}

    /** Comparisons that hold wherever all the terms do. */
    static List<Expr> bounds(List<Expr> terms) {
        List<Limit> limits = new ArrayList<>();
        for (Expr term : terms) {
            if (term instanceof Expr.Compare compare && Exprs.valueOf(compare.right()) instanceof Number number) {
                Comparison test = compare.comparison();
                if (test != Comparison.GREATER && test != Comparison.GREATER_OR_EQUAL) {
                    limits.add(new Limit(compare.left(), true, number.doubleValue()));
                }
                if (test != Comparison.LESS && test != Comparison.LESS_OR_EQUAL) {
                    limits.add(new Limit(compare.left(), false, number.doubleValue()));
                }
            }
        }
        List<Expr> bounds = new ArrayList<>();
        for (Limit limit : limits) {
            Expr magnitude = limit.value() instanceof Expr.Call call
                            && call.routine().name().equals("abs")
                    ? call.arguments().get(0)
                    : null;
            Difference difference = difference(magnitude != null ? magnitude : limit.value());
            if (difference == null || !Double.isFinite(limit.number())) {
                continue;
            }
            if (limit.upper()) {
                bounds.add(difference.atMost(limit.number()));
                if (magnitude != null) {
                    bounds.add(difference.reversed().atMost(limit.number()));
                }
            } else if (magnitude == null && isNumber(limit.value(), limits)) {
                bounds.add(difference.reversed().atMost(-limit.number()));
            }
        }
        return bounds;
    }

    /** NaN passes every lower limit, and no upper one. */
    private static boolean isNumber(Expr value, List<Limit> limits) {
        return value.type() != Scalar.DOUBLE
                || limits.stream()
                        .anyMatch(limit -> limit.upper() && limit.value().equals(value));
    }

    private static @Nullable Difference difference(Expr value) {
        if (!(value instanceof Expr.Call call) || call.arguments().size() != 2) {
            return null;
        }
        Expr first = call.arguments().get(0);
        Expr second = call.arguments().get(1);
        Double unit = UNITS.get(call.routine().name());
        if (unit != null) {
            return new Difference(MICROS.call(Scalar.DOUBLE, second), MICROS.call(Scalar.DOUBLE, first), unit, 1);
        }
        return call.routine().equals(Routines.SUBTRACT) && call.type() != Scalar.FLOAT
                ? new Difference(AS_DOUBLE.call(Scalar.DOUBLE, first), AS_DOUBLE.call(Scalar.DOUBLE, second), 1, 0)
                : null;
    }
}
