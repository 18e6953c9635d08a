package dev.crossq.engine.function.regex;

import dev.crossq.engine.QueryException;
import dev.crossq.grammar.Span;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Runs Java's regular expressions, giving an error where a match would backtrack without end. */
public final class JavaRegex {
    private static final Pattern GROUP_NAME = Pattern.compile("\\(\\?<([a-zA-Z][a-zA-Z0-9]*)>");
    private static final Pattern ANY_GROUP_NAME =
            Pattern.compile("(\\(\\?P?<|\\\\k<)([\\p{L}_@][\\p{L}\\d_@.]*)>|\\\\.");
    private static final String ENCODED = "hex0";
    private static final int MOST_CACHED = 500;
    private static final Map<String, Pattern> COMPILED = new ConcurrentHashMap<>();

    private JavaRegex() {}

    public static Pattern compile(String regex) {
        return compile(regex, null);
    }

    /** Places a mistake at {@code span}. */
    public static Pattern compile(String regex, @Nullable Span span) {
        Pattern pattern = COMPILED.get(regex);
        if (pattern == null) {
            try {
                pattern = Pattern.compile(withJavaNames(regex));
            } catch (PatternSyntaxException e) {
                throw QueryException.invalid(
                        span,
                        "bad regular expression: " + e.getDescription()
                                + (e.getIndex() < 0
                                        ? ""
                                        : " near character " + Math.min(regex.length(), e.getIndex() + 1)),
                        e.getDescription().contains("capturing group")
                                ? "a group's name is a letter or _, followed by those, digits and dots"
                                : null);
            }
            if (COMPILED.size() >= MOST_CACHED) {
                COMPILED.clear();
            }
            COMPILED.put(regex, pattern);
        }
        return pattern;
    }

    /** Python's {@code (?P<name>}, and names with {@code _} or dots, in the form that Java takes. */
    public static String withJavaNames(String regex) {
        return ANY_GROUP_NAME
                .matcher(regex)
                .replaceAll(found -> found.group(2) == null
                        ? "$0"
                        : (found.group(1).startsWith("(") ? "(?<" : "\\\\k<") + javaName(found.group(2)) + ">");
    }

    private static String javaName(String name) {
        return name.matches("[a-zA-Z][a-zA-Z0-9]*")
                ? name
                : ENCODED + HexFormat.of().formatHex(name.getBytes(StandardCharsets.UTF_8));
    }

    /** A group's name as it was written. */
    public static String writtenName(String group) {
        return group.matches(ENCODED + "([0-9a-f]{2})+")
                ? new String(HexFormat.of().parseHex(group.substring(ENCODED.length())), StandardCharsets.UTF_8)
                : group;
    }

    /** The names that Java has for the groups, in their order. */
    public static List<String> groupNames(String regex) {
        Matcher matched = Pattern.compile("").matcher("");
        matched.find();
        matched.usePattern(compile(regex));
        return GROUP_NAME
                .matcher(withJavaNames(regex))
                .results()
                .map(found -> found.group(1))
                .filter(name -> hasGroup(matched, name))
                .distinct()
                .toList();
    }

    /** Tells a group from its likeness in a character class or a quotation. */
    private static boolean hasGroup(Matcher matched, String name) {
        try {
            return matched.start(name) < 0;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    /** Lets {@code work} use a matcher on the text. */
    public static <T extends @Nullable Object> T match(String regex, String text, Function<Matcher, T> work) {
        try {
            return work.apply(compile(regex).matcher(new Metered(text)));
        } catch (StackOverflowError e) {
            throw tooHard(text);
        }
    }

    static List<String> split(String regex, String text) {
        return match(regex, text, matcher -> List.of(matcher.pattern().split(new Metered(text), -1)));
    }

    private static QueryException tooHard(String text) {
        return QueryException.invalid(
                null,
                "the regular expression backtracks too much on a text of " + text.length() + " characters",
                "avoid a leading .* and repeats inside repeats, such as (a+)+, or make them possessive, as in (a++)+");
    }

    /** A text that lets itself be read only so often. */
    private static final class Metered implements CharSequence {
        private final String text;
        private long readsLeft;

        Metered(String text) {
            this.text = text;
            this.readsLeft = 200_000_000 + 1_000L * text.length();
        }

        @Override
        public char charAt(int index) {
            if (--readsLeft < 0) {
                throw tooHard(text);
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
