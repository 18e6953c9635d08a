package dev.crossq.grammar.ast;

import dev.crossq.grammar.Language;

/** One parsed statement. {@code explain} is set when it began with that word. */
public record Statement(String text, Language language, Query query, boolean explain) {}
