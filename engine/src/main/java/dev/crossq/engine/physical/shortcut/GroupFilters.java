package dev.crossq.engine.physical.shortcut;

import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.plan.TimeSpan;
import dev.crossq.engine.type.Scalar;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Conditions that are true of just one group's rows, in forms that a cluster can test. */
final class GroupFilters {
    private GroupFilters() {}

    static Expr of(List<Assignment> keys, List<@Nullable Object> values) {
        return Exprs.and(IntStream.range(0, keys.size())
                .mapToObj(i -> is(keys.get(i).value(), values.get(i)))
                .toList());
    }

    private static Expr is(Expr key, @Nullable Object value) {
        if (!(key instanceof Expr.Call call
                && call.routine().implementation() instanceof TimeSpan span
                && call.arguments().get(0).type().isTimestamp())) {
            return value == null
                    ? new Expr.IsNull(key)
                    : new Expr.Compare(Comparison.EQUAL, key, new Expr.Literal(value, key.type()));
        }
        Expr time = call.arguments().get(0);
        return value instanceof Instant start
                ? Routines.IN_RANGE.call(
                        Scalar.BOOLEAN,
                        time,
                        new Expr.Literal(start, time.type()),
                        new Expr.Literal(span.next(start).minus(1, unit(time)), time.type()))
                : new Expr.IsNull(time);
    }

    private static ChronoUnit unit(Expr time) {
        return time.type() == Scalar.TIMESTAMP_NANOS ? ChronoUnit.NANOS : ChronoUnit.MICROS;
    }
}
