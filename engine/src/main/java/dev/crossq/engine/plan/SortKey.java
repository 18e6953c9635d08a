package dev.crossq.engine.plan;

import java.util.function.UnaryOperator;

/** One key of an order. An array sorts by its least element ascending and its greatest descending. */
public record SortKey(Expr value, boolean descending, boolean nullsFirst) {
    /** With nulls first ascending and last descending. */
    public static SortKey of(Expr value, boolean descending) {
        return new SortKey(value, descending, !descending);
    }

    public SortKey map(UnaryOperator<Expr> change) {
        return new SortKey(change.apply(value), descending, nullsFirst);
    }
}
