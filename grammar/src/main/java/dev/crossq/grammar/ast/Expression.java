package dev.crossq.grammar.ast;

import dev.crossq.grammar.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An expression of either language. Forms with their own syntax, such as EXTRACT and POSITION, become calls. */
public sealed interface Expression {
    Span span();

    <R> R accept(Visitor<R> visitor);

    /** The same node at another place, with each direct operand replaced. A subquery is not an operand. */
    Expression copy(Span span, UnaryOperator<Expression> change);

    /** This expression and everything in it, the insides of subqueries aside. */
    default Stream<Expression> walk() {
        List<Expression> parts = new ArrayList<>(List.of(this));
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).copy(span(), operand -> {
                parts.add(operand);
                return operand;
            });
        }
        return parts.stream();
    }

    /** The names in it. */
    default Stream<Name> names() {
        return walk().filter(Name.class::isInstance).map(Name.class::cast);
    }

    /** Has a method for each kind of node. */
    interface Visitor<R> {
        R visit(Literal node);

        R visit(Name node);

        R visit(Star node);

        R visit(Parameter node);

        R visit(Operation node);

        R visit(Call node);

        R visit(Cast node);

        R visit(Case node);

        R visit(Interval node);

        R visit(Lambda node);

        R visit(FieldList node);

        R visit(ScalarQuery node);

        R visit(Exists node);

        R visit(InQuery node);

        R visit(AnyQuery node);
    }

    private static List<Expression> all(List<Expression> operands, UnaryOperator<Expression> change) {
        return operands.stream().map(change).toList();
    }

    private static @Nullable Expression optional(@Nullable Expression operand, UnaryOperator<Expression> change) {
        return operand == null ? null : change.apply(operand);
    }

    /** Null, a Boolean, a String, a Long, or a BigDecimal for any other number. A leading minus is part of it. */
    record Literal(Span span, @Nullable Object value) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        @Override
        public Expression copy(Span span, UnaryOperator<Expression> change) {
            return new Literal(span, value);
        }
    }

    /** A field: {@code a.b} has two parts, and {@code `a.b`} one. */
    record Name(Span span, List<String> parts) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        @Override
        public Expression copy(Span span, UnaryOperator<Expression> change) {
            return new Name(span, parts);
        }

        public String path() {
            return String.join(".", parts);
        }
    }

    /** The star of {@code count(*)}. */
    record Star(Span span) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        @Override
        public Expression copy(Span span, UnaryOperator<Expression> change) {
            return new Star(span);
        }
    }

    /** {@code $name}. */
    record Parameter(Span span, String name) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        @Override
        public Expression copy(Span span, UnaryOperator<Expression> change) {
            return new Parameter(span, name);
        }
    }

    /** AND and OR hold a whole chain of operands, so that long chains do not nest. */
    record Operation(Span span, Operator operator, List<Expression> operands) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        @Override
        public Expression copy(Span span, UnaryOperator<Expression> change) {
            return new Operation(span, operator, all(operands, change));
        }
    }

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
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        @Override
        public Expression copy(Span span, UnaryOperator<Expression> change) {
            return new Call(
                    span,
                    name,
                    all(arguments, change),
                    distinct,
                    SortItem.map(order, change),
                    ignoresNulls,
                    optional(filter, change),
                    over == null ? null : over.map(change));
        }

        public Call(Span span, String name, List<Expression> arguments) {
            this(span, name, arguments, false, List.of(), false, null, null);
        }

        /** Whether it has none of the clauses that only aggregate and window functions take. */
        public boolean isPlain() {
            return !distinct && order.isEmpty() && !ignoresNulls && filter == null && over == null;
        }
    }

    /** {@code CAST(x AS type)} and typed literals, or the lenient {@code x::type}. The type is as written. */
    record Cast(Span span, Expression operand, String type, boolean lenient) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        @Override
        public Expression copy(Span span, UnaryOperator<Expression> change) {
            return new Cast(span, change.apply(operand), type, lenient);
        }
    }

    /** Every spelling of CASE. With a subject, each branch has a value to compare it with in place of a condition. */
    record Case(
            Span span,
            @Nullable Expression subject,
            List<When> branches,
            @Nullable Expression otherwise) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        @Override
        public Expression copy(Span span, UnaryOperator<Expression> change) {
            return new Case(
                    span,
                    optional(subject, change),
                    branches.stream()
                            .map(when -> new When(change.apply(when.condition()), change.apply(when.result())))
                            .toList(),
                    optional(otherwise, change));
        }

        public Case(Span span, List<When> branches, @Nullable Expression otherwise) {
            this(span, null, branches, otherwise);
        }
    }

    /** {@code INTERVAL 1 DAY}, or a span length such as {@code 15m}. The unit is as written. */
    record Interval(Span span, Expression amount, String unit) implements Expression {
        private static final Map<String, Long> SECONDS =
                Map.of("hour", 3600L, "minute", 60L, "min", 60L, "second", 1L, "sec", 1L);
        private static final Pattern SPELT = Pattern.compile("\\s*([+-]?\\d+(?:\\.\\d+)?)\\s*([a-zA-Z_]+)\\s*");

        /** The length that a text such as {@code 15 minutes} spells, or null. */
        public static @Nullable Interval parse(String text, Span span) {
            Matcher part = SPELT.matcher(text);
            if (part.matches()) {
                return new Interval(span, new Literal(span, NumberLiterals.parse(part.group(1), span)), part.group(2));
            }
            // Several units, as in 1 hour 30 minutes, add up to seconds.
            long seconds = 0;
            for (int at = 0; at == 0 || at < text.length(); at = part.end()) {
                Long unit = part.region(at, text.length()).lookingAt()
                                && part.group(1).matches("\\d{1,6}")
                        ? SECONDS.get(part.group(2).toLowerCase(Locale.ROOT).replaceFirst("s$", ""))
                        : null;
                if (unit == null) {
                    return null;
                }
                seconds += unit * Long.parseLong(part.group(1));
            }
            return new Interval(span, new Literal(span, seconds), "second");
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        @Override
        public Expression copy(Span span, UnaryOperator<Expression> change) {
            return new Interval(span, change.apply(amount), unit);
        }
    }

    record Lambda(Span span, List<String> parameters, Expression body) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        @Override
        public Expression copy(Span span, UnaryOperator<Expression> change) {
            return new Lambda(span, parameters, change.apply(body));
        }
    }

    /** The {@code ['title' ^ 2, body]} of a relevance function, each as the cluster spells it: {@code title^2}. If it holds only constants, it can also be an array. */
    record FieldList(
            Span span, List<String> fields, @Nullable List<Expression> constants) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        @Override
        public Expression copy(Span span, UnaryOperator<Expression> change) {
            return new FieldList(span, fields, constants);
        }
    }

    record ScalarQuery(Span span, Query query) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        @Override
        public Expression copy(Span span, UnaryOperator<Expression> change) {
            return new ScalarQuery(span, query);
        }
    }

    record Exists(Span span, Query query) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        @Override
        public Expression copy(Span span, UnaryOperator<Expression> change) {
            return new Exists(span, query);
        }
    }

    record InQuery(Span span, List<Expression> values, Query query) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        @Override
        public Expression copy(Span span, UnaryOperator<Expression> change) {
            return new InQuery(span, all(values, change), query);
        }
    }

    /** {@code value < ANY (query)}, for any comparison but EQUAL. ALL is NOT around the opposite comparison. */
    record AnyQuery(Span span, Expression value, Operator operator, Query query) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        @Override
        public Expression copy(Span span, UnaryOperator<Expression> change) {
            return new AnyQuery(span, change.apply(value), operator, query);
        }
    }

    record When(Expression condition, Expression result) {}
}
