/**
 * Syntax trees that both languages share: expressions, source names and the root of a statement. Nodes are immutable
 * records with the span of the text they came from. Start at {@link dev.crossq.grammar.ast.Expression}.
 */
@NullMarked
package dev.crossq.grammar.ast;

import org.jspecify.annotations.NullMarked;
