package dev.crossq.grammar;

/** A range of a statement's text, in UTF-16 offsets; {@code end} is exclusive. */
public record Span(int start, int end) {
    public String textIn(String statement) {
        return statement.substring(start, end);
    }
}
