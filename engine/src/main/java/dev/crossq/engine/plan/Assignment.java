package dev.crossq.engine.plan;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A computed column. */
public record Assignment(Column column, Expr value) {
    public static Assignment of(String name, Expr value) {
        return new Assignment(Column.of(name, value.type()).with(Provenance.of(value)), value);
    }

    public Assignment map(UnaryOperator<Expr> change) {
        return new Assignment(column, change.apply(value));
    }

    public static Map<Column, Expr> byColumn(List<Assignment> assignments) {
        Map<Column, Expr> values = new LinkedHashMap<>();
        assignments.forEach(assignment -> values.put(assignment.column(), assignment.value()));
        return values;
    }
}
