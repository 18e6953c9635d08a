package dev.crossq.engine.ppl.patterns;

import dev.crossq.engine.function.regex.Regexes;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Scalar;
import java.util.List;
import java.util.Map;

/** Puts marks in the place of what is variable at sight: addresses, times, ids and numbers. */
final class Masks {

    /** Each pattern with its mark, in the order in which they apply. DuckDB's engine can run them all. */
    private static final List<Map.Entry<String, String>> PATTERNS = List.of(
            Map.entry("/?(?:\\d+\\.){3}\\d+(?::\\d+)?:?", "<*IP*>"),
            Map.entry(
                    "\\d{4}-\\d\\d-\\d\\d[T ]?\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{3})?(?:Z|[+-]\\d\\d:?\\d\\d)?",
                    "<*DATETIME*>"),
            Map.entry("(?i)\\b[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}\\b", "<*UUID*>"),
            Map.entry("(?i)0x[\\da-f]+|[a-z]+\\d+|[+-]?\\d{4,}(?:\\.\\d*)?|\\.\\d+", Placeholders.ANY));

    private Masks() {}

    static Expr apply(Expr text) {
        Expr masked = text;
        for (Map.Entry<String, String> mask : PATTERNS) {
            masked = Regexes.replace(
                    masked, Exprs.literal(mask.getKey()), Exprs.literal(mask.getValue()), Regexes.EVERY);
        }
        return Routine.java("mask_numbers", in -> shortNumbers(in.string(0))).call(Scalar.KEYWORD, masked);
    }

    /**
     * Masks each number that follows punctuation and is followed by anything but a letter. A regular expression would
     * have to look around, and take longer than the other masks together.
     */
    static String shortNumbers(String line) {
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        for (int end = 1; end < line.length(); end++) {
            int start = end;
            while (end < line.length() && isDigit(line.charAt(end))) {
                end++;
            }
            if (end > start
                    && isPunctuation(line.charAt(start - 1))
                    && end < line.length()
                    && !isLetter(line.charAt(end))) {
                masked.append(line, copied, withSign(line, withSign(line, start, '+'), '-'))
                        .append(Placeholders.ANY);
                copied = end;
            }
        }
        return copied == 0 ? line : masked.append(line, copied, line.length()).toString();
    }

    /** Where a number starts if the sign before it is its own, which it is after more punctuation. */
    private static int withSign(String line, int start, char sign) {
        return start > 1 && line.charAt(start - 1) == sign && isPunctuation(line.charAt(start - 2)) ? start - 1 : start;
    }

    private static boolean isPunctuation(char c) {
        return c != ' ' && !isDigit(c) && !isLetter(c);
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isLetter(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    }
}
