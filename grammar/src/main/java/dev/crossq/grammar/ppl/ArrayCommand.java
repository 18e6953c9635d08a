package dev.crossq.grammar.ppl;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that take arrays and objects apart, or put them together. */
public sealed interface ArrayCommand extends Command {
    record Expand(
            Span span, Expression.Name field, @Nullable String alias) implements ArrayCommand {}

    record Flatten(Span span, Expression.Name field, List<Expression.Name> aliases) implements ArrayCommand {}

    record MvCombine(Span span, Expression.Name field, Options options) implements ArrayCommand {}

    record MvExpand(Span span, Expression.Name field, Options options) implements ArrayCommand {}

    record NoMv(Span span, Expression.Name field) implements ArrayCommand {}
}
