package dev.crossq.grammar.ast;

import org.jspecify.annotations.Nullable;

/** One sort key; {@code nullsFirst} is null unless the statement says where nulls go. */
public record SortItem(
        Expression expression, boolean descending, @Nullable Boolean nullsFirst) {
    /** Unless told, nulls come first ascending and last descending. */
    public boolean putsNullsFirst() {
        return nullsFirst != null ? nullsFirst : !descending;
    }
}
