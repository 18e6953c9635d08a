package dev.crossq.grammar.ast;

import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.Language;

/** One parsed statement. {@code explain} is set when it began with that word. */
public record Statement(String text, Dialect dialect, Query query, boolean explain) {
    public Language language() {
        return dialect.language();
    }
}
