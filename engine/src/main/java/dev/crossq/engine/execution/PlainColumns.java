package dev.crossq.engine.execution;

import dev.crossq.engine.local.Casts;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Batch;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Positions;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Computes, in Java, the columns that merely copy or cast another, or hold a constant. */
final class PlainColumns {
    private interface Value {
        @Nullable
        Object of(@Nullable Object[] row);
    }

    private PlainColumns() {}

    /** Rows of {@code given} as rows of {@code wanted}. An assignment may use those before it. */
    static Rows add(Rows rows, List<Column> given, List<Assignment> assignments, List<Column> wanted, Casts casts) {
        List<Column> all = Stream.concat(given.stream(), assignments.stream().map(Assignment::column))
                .toList();
        Map<Column, Integer> positions = Positions.of(all);
        List<Value> values = assignments.stream()
                .map(assignment -> value(assignment.value(), positions, casts))
                .toList();
        return Streams.pick(
                Streams.map(
                        rows,
                        batch -> Batch.of(
                                batch.stream().map(row -> widen(row, values)).toList())),
                all,
                wanted);
    }

    private static @Nullable Object[] widen(@Nullable Object[] row, List<Value> values) {
        @Nullable Object[] wider = Arrays.copyOf(row, row.length + values.size());
        for (int i = 0; i < values.size(); i++) {
            wider[row.length + i] = values.get(i).of(wider);
        }
        return wider;
    }

    private static Value value(Expr expr, Map<Column, Integer> positions, Casts casts) {
        if (expr instanceof Expr.Cast cast) {
            Value operand = value(cast.operand(), positions, casts);
            Routine routine = casts.routine(cast);
            return row -> castEach(operand.of(row), routine);
        } else if (expr instanceof Expr.Ref ref) {
            int position = Objects.requireNonNull(positions.get(ref.column()));
            return row -> row[position];
        }
        return row -> Exprs.valueOf(expr);
    }

    private static @Nullable Object castEach(@Nullable Object value, Routine cast) {
        if (!(value instanceof List<?> elements)) {
            return cast.run(new Object[] {value});
        }
        List<@Nullable Object> converted = elements.stream()
                .map(element -> cast.run(new Object[] {element}))
                .toList();
        return converted.stream().allMatch(Objects::isNull) ? null : converted;
    }
}
