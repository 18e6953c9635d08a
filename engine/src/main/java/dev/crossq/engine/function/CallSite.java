package dev.crossq.engine.function;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Table;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.SearchExpression;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One call in a statement, and what a binder may ask of the analyzer. A QueryException with no span gets the call's. */
public interface CallSite {
    /** As written, in lower case. */
    String name();

    Dialect dialect();

    Typing typing();

    int size();

    /** An argument as written; null where a command or another function makes the call. */
    @Nullable
    Expression syntax(int index);

    Expr argument(int index);

    /** As {@link #argument}, but a field that does not exist is null. */
    Expr argumentOrNull(int index);

    Expr analyze(Expression expression);

    /** The field with this name, or null if there is none. */
    @Nullable
    Expr field(String name);

    /** The name of the field that holds an event's time. */
    String timeField();

    /** Analyzes {@code body} with names bound to parameters of these types. */
    Expr.Lambda lambda(List<String> names, List<Type> types, Expression body);

    /** Calls another scalar function of the catalogue. */
    Expr call(String function, Expr... arguments);

    /** Evaluates an expression that must be constant; {@code what} names it in the error if it is not. */
    Expr.Literal constant(Expr expr, String what);

    /** Adds a call to the aggregation or window around this site, with its DISTINCT and FILTER, and gives its value. */
    Expr aggregate(Routine routine, List<Expr> arguments, Type type);

    /** As {@link #aggregate}, over distinct values whether or not the call says so. */
    Expr aggregateDistinct(Routine routine, List<Expr> arguments, Type type);

    /** Whether the user accepts estimates in place of exact distinct counts and percentiles. */
    boolean approximates();

    /** Whether the call says IGNORE NULLS. */
    boolean ignoresNulls();

    /** Whether an aggregate is taken over a window, not a group. */
    boolean isOverWindow();

    /** Where a field, such as {@code title} or {@code l.title}, is read from; null if it is computed or unknown. */
    Column.@Nullable Origin originOf(String name);

    /** The one table whose rows these still are. */
    Table table();

    Expr read(Table table, Attribute attribute, Type type);

    QueryException error(String message, @Nullable String hint);

    void warn(String message);

    /** Whether a row matches a search, as the search command would find it. */
    Expr search(SearchExpression search);

    /** Where the call stands in the statement. */
    Span span();

    /** An argument that is a length of time, or text that spells one; null if it is something else. */
    default Expression.@Nullable Interval interval(int index) {
        Expression syntax = syntax(index);
        if (syntax instanceof Expression.Interval interval) {
            return interval;
        }
        boolean constant = syntax instanceof Expression.Literal || syntax instanceof Expression.Parameter;
        return syntax != null && constant && Exprs.valueOf(argument(index)) instanceof String text
                ? Expression.Interval.parse(text, syntax.span())
                : null;
    }

    /** A bare or quoted word in upper case; null if the argument is something else. */
    default @Nullable String word(int index) {
        Expression syntax = syntax(index);
        if (syntax instanceof Expression.Name name) {
            return name.path().toUpperCase(Locale.ROOT);
        }
        return interval(index) == null && Exprs.valueOf(argument(index)) instanceof String text
                ? text.toUpperCase(Locale.ROOT)
                : null;
    }

    /** An argument that must be constant text. */
    default String text(int index) {
        if (constant(typing().coerce(argument(index), Scalar.KEYWORD), "argument " + (index + 1) + " of " + name())
                        .value()
                instanceof String text) {
            return text;
        }
        throw error("argument " + (index + 1) + " of " + name() + " must not be null", null);
    }

    default void expectArguments(int least, int most) {
        if (size() < least || size() > most) {
            throw error(
                    name() + " does not take " + size() + (size() == 1 ? " argument" : " arguments"),
                    "see: help " + name());
        }
    }
}
