package dev.crossq.grammar.ast;

import dev.crossq.grammar.Span;

/**
 * One index pattern ({@code eu:logs-*}, {@code -logs-old}, {@code logs-$DAY}), path or URL, without its quotes.
 *
 * @param quoted whether it stood in quotes of any kind, as a file must
 */
public record SourceName(Span span, String text, boolean quoted) {}
