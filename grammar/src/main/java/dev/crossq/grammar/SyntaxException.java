package dev.crossq.grammar;

import org.jspecify.annotations.Nullable;

/** A statement that does not parse, described in the user's terms. */
public final class SyntaxException extends RuntimeException {
    private final Span span;
    private final @Nullable String hint;

    public SyntaxException(Span span, String message, @Nullable String hint) {
        super(message);
        this.span = span;
        this.hint = hint;
    }

    public Span span() {
        return span;
    }

    public @Nullable String hint() {
        return hint;
    }
}
