package dev.crossq.grammar.ast;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The OVER clause of a window function, with any named window already filled in. */
public record Over(
        List<Expression> partition,
        List<SortItem> order,
        @Nullable Frame frame) {
    /** Bounds count from the current row: negative is PRECEDING, and null is UNBOUNDED. */
    public record Frame(
            Unit unit, @Nullable Long start, @Nullable Long end) {}

    public enum Unit {
        ROWS,
        RANGE,
        GROUPS,
        /** RANGE with intervals. */
        MICROSECONDS
    }

    Over map(UnaryOperator<Expression> change) {
        return new Over(partition.stream().map(change).toList(), SortItem.map(order, change), frame);
    }
}
