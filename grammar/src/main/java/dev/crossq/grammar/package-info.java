/**
 * Reads PPL and SQL. {@link dev.crossq.grammar.Parser} gives syntax trees, {@link dev.crossq.grammar.Lexing} gives
 * tokens for the shell, and {@link dev.crossq.grammar.StatementSplitter} cuts scripts into statements. The module knows
 * no function and no option by name, beyond the few with a syntax of their own.
 */
@NullMarked
package dev.crossq.grammar;

import org.jspecify.annotations.NullMarked;
