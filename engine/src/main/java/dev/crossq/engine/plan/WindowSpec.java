package dev.crossq.engine.plan;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a window call sees. Arrays in the partition keys are compared whole. With a ROWS frame or an ORDERED
 * routine, the input's own order follows {@code order}, and so stands in for it when it is empty.
 *
 * @param frame null for SQL's default: the whole partition, or with an order the rows up to the current one's peers
 */
public record WindowSpec(
        List<Expr> partition, List<SortKey> order, @Nullable Frame frame) {
    /** Bounds count from the current row: negative is before it, and null is unbounded. */
    public record Frame(
            Unit unit, @Nullable Long start, @Nullable Long end) {}

    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    public static WindowSpec partitionedBy(List<Expr> partition) {
        return new WindowSpec(partition, List.of(), null);
    }

    public WindowSpec map(UnaryOperator<Expr> change) {
        return new WindowSpec(
                partition.stream().map(change).toList(),
                order.stream().map(key -> key.map(change)).toList(),
                frame);
    }
}
