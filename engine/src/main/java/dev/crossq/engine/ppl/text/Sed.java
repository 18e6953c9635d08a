package dev.crossq.engine.ppl.text;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.regex.Regexes;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The substitutions and transliterations of {@code rex mode=sed}. */
final class Sed {
    private static final Pattern FLAGS = Pattern.compile("[gi]*|i?[1-9]\\d{0,8}i?");

    private Sed() {}

    static Expr apply(String script, Expr text) {
        List<String> parts = split(script);
        if (parts.size() == 4 && parts.get(0).equals("s") && !parts.get(1).isEmpty()) {
            String flags = parts.get(3);
            if (!FLAGS.matcher(flags).matches()) {
                throw QueryException.invalid(
                        null, "unknown sed flags '" + flags + "'", "use g, i or the number of the match to replace");
            }
            return Regexes.replace(
                    text,
                    Exprs.literal((flags.contains("i") ? "(?i)" : "") + parts.get(1)),
                    Exprs.literal(parts.get(2)),
                    occurrence(flags));
        } else if (parts.size() == 4 && parts.get(0).equals("y") && parts.get(3).isEmpty()) {
            return Routine.sql("transliterate", "translate({*})")
                    .call(Scalar.KEYWORD, text, Exprs.literal(parts.get(1)), Exprs.literal(parts.get(2)));
        }
        throw QueryException.invalid(
                null,
                "this is not a sed expression",
                "write s/pattern/replacement/ or y/from/to/, with \\/ for a slash");
    }

    /** As in OpenSearch, and unlike in sed, no flags at all replace every match. */
    private static int occurrence(String flags) {
        if (flags.isEmpty() || flags.contains("g")) {
            return Regexes.EVERY;
        }
        String number = flags.replace("i", "");
        return number.isEmpty() ? 1 : Integer.parseInt(number);
    }

    /** Splits at the slashes that have no backslash before them. */
    private static List<String> split(String script) {
        List<String> parts = new ArrayList<>();
        StringBuilder part = new StringBuilder();
        boolean escaped = false;
        for (int i = 0; i < script.length(); i++) {
            char c = script.charAt(i);
            if (c == '/' && escaped) {
                part.setCharAt(part.length() - 1, c);
            } else if (c == '/') {
                parts.add(part.toString());
                part.setLength(0);
            } else {
                part.append(c);
            }
            escaped = c == '\\' && !escaped;
        }
        parts.add(part.toString());
        return parts;
    }
}
