package dev.crossq.engine.ppl.patterns;

import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The marks, such as {@code <*>} and {@code <*IP*>}, that stand for the parts of a line that vary. */
final class Placeholders {
    static final String ANY = "<*>";

    private static final Pattern MARK = Pattern.compile("<\\*[^>]*>");
    private static final Type VALUES = new Type.Dictionary(Scalar.KEYWORD, new Type.Array(Scalar.KEYWORD));

    private Placeholders() {}

    /** The pattern with {@code <token1>}, {@code <token2>} and so on for its marks. */
    static Expr numbered(Expr pattern) {
        return Routine.java("numbered_pattern", in -> {
                    Matcher marks = MARK.matcher(in.string(0));
                    StringBuilder numbered = new StringBuilder();
                    for (int number = 1; marks.find(); number++) {
                        marks.appendReplacement(numbered, token(number));
                    }
                    return marks.appendTail(numbered).toString();
                })
                .call(Scalar.KEYWORD, pattern);
    }

    /** For each numbered mark, what it stands for in an Array of lines. */
    static Expr values(Expr pattern, Expr lines) {
        return Routine.java("pattern_tokens", in -> {
                    Map<String, List<String>> values = new LinkedHashMap<>();
                    String[] fixed = MARK.split(in.string(0), -1);
                    for (Object line : in.list(1)) {
                        if (line instanceof String text && text.startsWith(fixed[0])) {
                            collect(text, fixed, values);
                        }
                    }
                    return values;
                })
                .call(VALUES, pattern, lines);
    }

    private static void collect(String line, String[] fixed, Map<String, List<String>> values) {
        int from = fixed[0].length();
        for (int i = 1; i < fixed.length; i++) {
            int end;
            if (fixed[i].isEmpty()) {
                end = i == fixed.length - 1 ? line.length() : Math.min(line.length(), from + 1);
            } else {
                end = line.indexOf(fixed[i], from);
            }
            if (end < 0) {
                return;
            }
            values.computeIfAbsent(token(i), token -> new ArrayList<>()).add(line.substring(from, end));
            from = end + fixed[i].length();
        }
    }

    private static String token(int number) {
        return "<token" + number + ">";
    }
}
