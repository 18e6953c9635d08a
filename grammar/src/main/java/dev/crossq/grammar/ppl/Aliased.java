package dev.crossq.grammar.ppl;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import org.jspecify.annotations.Nullable;

/** {@code expression [as alias]} or {@code alias = expression}. The span covers the expression as written. */
public record Aliased(
        Span span, Expression expression, @Nullable String alias) {}
