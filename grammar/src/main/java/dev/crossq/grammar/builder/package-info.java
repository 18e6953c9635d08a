/**
 * Runs the generated parser and turns its trees into the AST: one builder for expressions, one for SQL, and one for
 * each family of PPL commands. Start at {@link dev.crossq.grammar.builder.Trees}.
 */
@NullMarked
package dev.crossq.grammar.builder;

import org.jspecify.annotations.NullMarked;
