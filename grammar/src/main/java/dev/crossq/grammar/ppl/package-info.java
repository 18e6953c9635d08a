/**
 * Syntax trees of the piped language: a {@link dev.crossq.grammar.ppl.Pipeline} of commands, one record for each, in a
 * file for each family. The {@code name=value} options of a command are kept unchecked in {@link
 * dev.crossq.grammar.ppl.Options}, since only the engine knows which exist.
 */
@NullMarked
package dev.crossq.grammar.ppl;

import org.jspecify.annotations.NullMarked;
