package dev.crossq.engine.function.regex;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Respells a regular expression of Lucene's, as RLIKE and {@code field:/pattern/} take it, in Java's syntax. */
public final class LuceneRegex {
    private static final Pattern PART =
            Pattern.compile("(?s)\\\\(.)|\"([^\"]*)\"|\\[\\^?+(?:\\\\.|.)(?:[^\\]\\\\]++|\\\\.)*+]|[*+?]+|.");
    private static final Pattern IN_CLASS = Pattern.compile("(?s)\\\\(.)|[\\[\\]&]");

    private LuceneRegex() {}

    /** Whether the pattern matches all of the text. */
    public static Expr matches(Expr text, String pattern) {
        if (pattern.startsWith("^") || pattern.startsWith("(?")) {
            throw QueryException.invalid(
                    null,
                    "this pattern is matched against the whole value, and has no anchors or flags",
                    pattern.startsWith("^")
                            ? "write \"" + unanchored(pattern) + "\", or \\^ for the character"
                            : "to set case aside, match to_lower(field)");
        }
        String java = PART.matcher(pattern).replaceAll(part -> Matcher.quoteReplacement(respelt(part)));
        return Regexes.matches(text, Exprs.literal("(?s)" + java));
    }

    private static String unanchored(String pattern) {
        String rest = pattern.substring(1);
        return rest.endsWith("$") ? rest.substring(0, rest.length() - 1) : rest.endsWith(".*") ? rest : rest + ".*";
    }

    private static String respelt(MatchResult part) {
        String text = part.group();
        if (part.group(1) != null) {
            return escaped(part.group(1));
        } else if (part.group(2) != null) {
            return "(?:" + Pattern.quote(part.group(2)) + ")";
        } else if (text.length() > 2 && text.startsWith("[")) {
            return "["
                    + IN_CLASS.matcher(text.substring(1, text.length() - 1))
                            .replaceAll(found -> Matcher.quoteReplacement(
                                    escaped(Objects.requireNonNullElse(found.group(1), found.group()))))
                    + "]";
        }
        if (text.matches("[*+?]+")) {
            // At the start it is a plain character. Several in a row repeat one another, and none is lazy or
            // possessive.
            return part.start() == 0 ? "\\" + text : text.chars().distinct().count() == 1 ? text.substring(0, 1) : "*";
        }
        return switch (text) {
            case "^", "$" -> "\\" + text;
            case "@" -> "(?:.*)";
            case "&", "~", "#", "<" ->
                throw QueryException.invalid(
                        null,
                        "the operator " + text + " of Lucene's regular expressions is not supported",
                        "write \\" + text + " for the character, and combine patterns with AND and NOT");
            default -> text;
        };
    }

    /** A backslash makes any character plain, but for the classes of digits, spaces and words. */
    private static String escaped(String character) {
        return "dDsSwW".contains(character) || character.matches("\\p{Punct}") ? "\\" + character : character;
    }
}
