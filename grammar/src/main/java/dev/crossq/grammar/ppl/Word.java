package dev.crossq.grammar.ppl;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.NumberLiterals;
import java.util.List;
import java.util.regex.Pattern;

/** A value that needs no quotes: an option's value, a pattern or a search term. The text has none. */
public record Word(Span span, String text, Kind kind) {
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?");

    /** How the word was written. A parameter's text is its name. */
    public enum Kind {
        BARE,
        BACKTICKS,
        STRING,
        PARAMETER
    }

    /** The word as a field, whichever way it was quoted. */
    public Expression.Name asField() {
        return new Expression.Name(span, kind == Kind.BARE ? List.of(text.split("\\.", -1)) : List.of(text));
    }

    /** The word as a constant: a parameter, a bare number or boolean, or else a string. */
    public Expression asValue() {
        if (kind == Kind.PARAMETER) {
            return new Expression.Parameter(span, text);
        }
        if (kind == Kind.BARE && isNumber()) {
            return new Expression.Literal(span, NumberLiterals.parse(text, span));
        }
        return new Expression.Literal(span, kind == Kind.BARE && isBoolean() ? Boolean.valueOf(text) : text);
    }

    /** The word as a whole number within bounds; {@code what} names it in the error. */
    public long asInteger(String what, long min, long max) {
        if (isNumber() && NumberLiterals.parse(text, span) instanceof Long value && value >= min && value <= max) {
            return value;
        }
        String range =
                max < Integer.MAX_VALUE ? " from " + min + " to " + max : min >= 0 ? " of " + min + " or more" : "";
        throw new SyntaxException(span, what + " must be a whole number" + range, null);
    }

    public boolean isNumber() {
        return text.length() <= NumberLiterals.MAX_DIGITS
                && NUMBER.matcher(text).matches();
    }

    public boolean isBoolean() {
        return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
    }
}
