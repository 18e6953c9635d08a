package dev.crossq.grammar.ppl;

import dev.crossq.grammar.ast.Expression;

/** {@code field [as alias]}; without an alias, both are the same. */
public record Renaming(Expression.Name field, Expression.Name alias) {}
