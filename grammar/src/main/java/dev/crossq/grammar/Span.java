package dev.crossq.grammar;

/** A range of a statement's text, in UTF-16 offsets; {@code end} is exclusive. */
public record Span(int start, int end) {
    /** From the start of this to the end of {@code last}. */
    public Span through(Span last) {
        return new Span(start, last.end);
    }

    public String textIn(String statement) {
        return statement.substring(start, end);
    }
}
