package dev.crossq.grammar.ppl;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import org.jspecify.annotations.Nullable;

/**
 * {@code expression [as alias]} or {@code alias = expression}. The span covers the expression as written.
 *
 * @param filter the WHERE after an aggregate, which chooses the rows that it sees
 */
public record Aliased(
        Span span,
        Expression expression,
        @Nullable String alias,
        @Nullable Expression filter) {
    public Aliased(Span span, Expression expression, @Nullable String alias) {
        this(span, expression, alias, null);
    }
}
