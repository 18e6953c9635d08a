package dev.crossq.grammar.ast;

import dev.crossq.grammar.Dialect;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One sort key; {@code nullsFirst} is null unless the statement says where nulls go. */
public record SortItem(
        Expression expression, boolean descending, @Nullable Boolean nullsFirst) {
    public boolean putsNullsFirst(Dialect dialect) {
        return nullsFirst != null ? nullsFirst : dialect.putsNullsFirst(descending);
    }

    static List<SortItem> map(List<SortItem> items, UnaryOperator<Expression> change) {
        return items.stream()
                .map(item -> new SortItem(change.apply(item.expression), item.descending, item.nullsFirst))
                .toList();
    }
}
