package dev.crossq.grammar.ast;

import dev.crossq.grammar.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression of either language. Forms with their own syntax, such as EXTRACT and POSITION, become calls. */
public sealed interface Expression {
    Span span();

    /** Null, a Boolean, a String, a Long, or a BigDecimal for any other number. A leading minus is part of it. */
    record Literal(Span span, @Nullable Object value) implements Expression {}

    /** A field: {@code a.b} has two parts, and {@code `a.b`} one. */
    record Name(Span span, List<String> parts) implements Expression {
        public String path() {
            return String.join(".", parts);
        }
    }

    /** The star of {@code count(*)}. */
    record Star(Span span) implements Expression {}

    /** {@code $name}. */
    record Parameter(Span span, String name) implements Expression {}

    /** AND and OR hold a whole chain of operands, so that long chains do not nest. */
    record Operation(Span span, Operator operator, List<Expression> operands) implements Expression {}

    /**
     * A call, with its name as written. An option such as {@code boost=2} is an EQUAL operation on a name.
     *
     * @param order an aggregate's own ORDER BY, inside its brackets or after WITHIN GROUP
     */
    record Call(
            Span span,
            String name,
            List<Expression> arguments,
            boolean distinct,
            List<SortItem> order,
            boolean ignoresNulls,
            @Nullable Expression filter,
            @Nullable Over over)
            implements Expression {
        public Call(Span span, String name, List<Expression> arguments) {
            this(span, name, arguments, false, List.of(), false, null, null);
        }

        /** Whether it has none of the clauses that only aggregate and window functions take. */
        public boolean isPlain() {
            return !distinct && order.isEmpty() && !ignoresNulls && filter == null && over == null;
        }
    }

    /** {@code CAST(x AS type)} and typed literals, or the lenient {@code x::type}. The type is as written. */
    record Cast(Span span, Expression operand, String type, boolean lenient) implements Expression {}

    /** Every spelling of CASE. With a subject, each branch has a value to compare it with in place of a condition. */
    record Case(
            Span span,
            @Nullable Expression subject,
            List<When> branches,
            @Nullable Expression otherwise) implements Expression {
        public Case(Span span, List<When> branches, @Nullable Expression otherwise) {
            this(span, null, branches, otherwise);
        }
    }

    /** {@code INTERVAL 1 DAY}, or a span length such as {@code 15m}. The unit is as written. */
    record Interval(Span span, Expression amount, String unit) implements Expression {}

    record Lambda(Span span, List<String> parameters, Expression body) implements Expression {}

    /** The {@code ['title' ^ 2, body]} of a relevance function, each as the cluster spells it: {@code title^2}. */
    record FieldList(Span span, List<String> fields) implements Expression {}

    record ScalarQuery(Span span, Query query) implements Expression {}

    record Exists(Span span, Query query) implements Expression {}

    record InQuery(Span span, List<Expression> values, Query query) implements Expression {}

    /** {@code value < ANY (query)}, for any comparison but EQUAL. ALL is NOT around the opposite comparison. */
    record AnyQuery(Span span, Expression value, Operator operator, Query query) implements Expression {}

    record When(Expression condition, Expression result) {}
}
