package dev.crossq.grammar.ppl;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.SortItem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that choose and order rows. */
public sealed interface RowCommand extends Command {
    record Where(Span span, Expression condition) implements RowCommand {}

    /** A count of 0 keeps every row. A key such as {@code num(f)} is a call. */
    record Sort(Span span, long count, List<SortItem> keys) implements RowCommand {}

    /** Also {@code limit}. Both numbers are whole and not negative, or parameters. */
    record Head(Span span, Expression size, Expression offset) implements RowCommand {}

    record Dedup(Span span, long count, List<Expression.Name> fields, Options options) implements RowCommand {}

    /** With no field, it tests the message. */
    record Regex(Span span, Expression.@Nullable Name field, boolean negated, Word pattern) implements RowCommand {}

    /** Keeps each row with a probability. */
    record Sample(Span span, Expression share) implements RowCommand {}

    /** {@code search} after the first command. */
    record Refine(Span span, SearchExpression filter) implements RowCommand {}

    /** The number is whole and not negative, or a parameter. */
    record Tail(Span span, Expression size) implements RowCommand {}

    record Reverse(Span span) implements RowCommand {}
}
