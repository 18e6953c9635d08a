/**
 * Prepares the lexer's tokens for the parser. A classifier for each language decides, from the neighbours of a word,
 * whether it is a keyword, and joins the pieces of unquoted patterns such as {@code eu:logs-*}. So few words are
 * reserved, and the parser rarely has to look ahead. Start at {@link dev.crossq.grammar.token.Tokens}.
 */
@NullMarked
package dev.crossq.grammar.token;

import org.jspecify.annotations.NullMarked;
