package dev.crossq.engine.sql;

import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.plan.WindowSpec;
import dev.crossq.engine.type.Types;
import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.ast.SortItem;
import java.util.List;
import java.util.stream.Stream;

/**
 * How the rows of a query are wanted.
 *
 * @param shown whether they are the statement's result
 * @param repeatable whether their order can be seen, so that it must be the same on every run
 */
record Delivery(List<SortItem> order, boolean shown, boolean repeatable) {
    /** Puts distinct rows, which come in no order, in the order of their values if that can be seen. */
    Relation settle(Relation rows) {
        return repeatable ? byColumns(rows, rows.scope().columns()) : rows;
    }

    /** The same for groups and their keys. */
    Relation settle(Relation groups, List<Column> keys) {
        return repeatable ? byColumns(groups, keys) : groups;
    }

    /** With no ORDER BY, rows come as their window sees them. */
    Relation settle(Relation rows, WindowSpec window) {
        Stream<SortKey> partition = window.partition().stream().map(value -> SortKey.of(value, false));
        return repeatable && order.isEmpty()
                ? rows.sort(Stream.concat(partition, window.order().stream())
                        .filter(key -> !Types.isObject(key.value().type()) && !Exprs.isVolatile(key.value()))
                        .toList())
                : rows;
    }

    private static Relation byColumns(Relation rows, List<Column> columns) {
        return rows.sort(columns.stream()
                .filter(column -> !Types.isObject(column.type()))
                .map(column -> SortKey.of(column.ref(), false))
                .toList());
    }

    static SortKey key(Expr value, SortItem item) {
        return new SortKey(value, item.descending(), item.putsNullsFirst(Dialect.SQL));
    }
}
