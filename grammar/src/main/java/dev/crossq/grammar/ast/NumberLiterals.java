package dev.crossq.grammar.ast;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.SyntaxException;
import java.math.BigDecimal;

/** Reads numeric literals. */
public final class NumberLiterals {
    /** The most characters in a literal, and the largest exponent. */
    public static final int MAX_DIGITS = 400;

    private NumberLiterals() {}

    /** A Long for a whole number that fits one, else a BigDecimal. */
    public static Number parse(String text, Span span) {
        try {
            if (text.length() <= MAX_DIGITS) {
                BigDecimal number = new BigDecimal(text);
                if (isWhole(text) && number.unscaledValue().bitLength() < Long.SIZE) {
                    return number.longValueExact();
                }
                if (Math.abs((long) number.scale()) <= MAX_DIGITS) {
                    return number;
                }
            }
        } catch (NumberFormatException exponentOverflow) {
            throw outOfRange(span);
        }
        throw outOfRange(span);
    }

    private static boolean isWhole(String text) {
        return text.indexOf('.') < 0 && text.indexOf('e') < 0 && text.indexOf('E') < 0;
    }

    private static SyntaxException outOfRange(Span span) {
        return new SyntaxException(span, "this number is out of range", null);
    }
}
