package dev.crossq.engine.plan;

import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A call of an aggregate or window routine, over the rows for which {@code filter} is true.
 *
 * @param order for an ORDERED routine in a grouping: keys that come before the order of the input
 */
public record AggregateCall(
        Column column, Routine routine, List<Expr> arguments, boolean distinct, Expr filter, List<SortKey> order) {
    public AggregateCall(Column column, Routine routine, List<Expr> arguments, boolean distinct, Expr filter) {
        this(column, routine, arguments, distinct, filter, List.of());
    }

    public static AggregateCall of(String name, Type type, Routine routine, Expr... arguments) {
        return new AggregateCall(Column.of(name, type), routine, List.of(arguments), false, Exprs.TRUE);
    }

    public static AggregateCall countRows(String name) {
        return of(name, Scalar.LONG, Routines.COUNT);
    }

    public AggregateCall map(UnaryOperator<Expr> change) {
        return new AggregateCall(
                column,
                routine,
                arguments.stream().map(change).toList(),
                distinct,
                change.apply(filter),
                order.stream().map(key -> key.map(change)).toList());
    }

    public AggregateCall into(Column other) {
        return new AggregateCall(other, routine, arguments, distinct, filter, order);
    }

    public AggregateCall where(Expr condition) {
        return new AggregateCall(column, routine, arguments, distinct, Exprs.and(filter, condition), order);
    }

    /** The same call, with its arguments computed only for the rows that pass its filter. */
    public AggregateCall sparingOtherRows() {
        if (filter.equals(Exprs.TRUE)) {
            return this;
        }
        return map(expr -> expr.equals(filter)
                        || expr instanceof Expr.Ref
                        || Exprs.columns(expr).isEmpty()
                ? expr
                : Exprs.ifElse(filter, expr, Exprs.nullOf(expr.type())));
    }

    public boolean ignoresDuplicates() {
        return distinct || routine.is(Routine.Trait.IGNORES_DUPLICATES);
    }

    /** Adds a call to a list, unless one there computes the same, and gives the column with its value. */
    public static Column addOnce(AggregateCall call, List<AggregateCall> calls) {
        for (AggregateCall other : calls) {
            if (call.column.type().equals(other.column.type())
                    && call.into(other.column).equals(other)) {
                return other.column;
            }
        }
        calls.add(call);
        return call.column;
    }
}
