/**
 * Regular expressions in Java's syntax, for functions and commands. Start at {@link
 * dev.crossq.engine.function.regex.Regexes}, which runs a pattern inside DuckDB where RE2 can say the same.
 */
@NullMarked
package dev.crossq.engine.function.regex;

import org.jspecify.annotations.NullMarked;
