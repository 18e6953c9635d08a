package dev.crossq.engine.function.regex;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Expressions that apply a regular expression in Java's syntax to text. A constant pattern is checked at once, and runs
 * inside DuckDB if it has a {@link Re2} spelling.
 */
public final class Regexes {
    /** The occurrence that stands for all of them. */
    public static final int EVERY = 0;

    private static final Type TEXTS = new Type.Array(Scalar.KEYWORD);
    private static final int MOST_RE2_GROUPS = 9;
    private static final Pattern REPLACEMENT_PART = Pattern.compile("(?s)[$\\\\](\\d)(?!\\d)|\\\\(\\D)|([^$\\\\])");

    private Regexes() {}

    /** Whether the pattern matches some part of the text. */
    public static Expr find(Expr text, Expr pattern) {
        Re2 re2 = re2(pattern, name -> false);
        return re2 == null ? test("regex_find", Matcher::find, text, pattern) : findInDuckDb(text, re2.search());
    }

    /** As {@link #find}, for a pattern in RE2's own syntax. */
    public static Expr findInDuckDb(Expr text, String pattern) {
        return Routine.sql("re2_find", "regexp_matches({0}, {1})", Routine.Trait.ANY_ELEMENT)
                .call(Scalar.BOOLEAN, text, Exprs.literal(pattern));
    }

    /** Whether the pattern matches all of the text. */
    public static Expr matches(Expr text, Expr pattern) {
        Re2 re2 = re2(pattern, name -> false);
        return re2 == null
                ? test("regex_matches", Matcher::matches, text, pattern)
                : Routine.sql("re2_matches", "regexp_full_match({0}, {1})", Routine.Trait.ANY_ELEMENT)
                        .call(Scalar.BOOLEAN, text, Exprs.literal(re2.body()));
    }

    private static Expr test(String name, Predicate<Matcher> test, Expr text, Expr pattern) {
        return Routine.java(
                        name, in -> JavaRegex.match(in.string(1), in.string(0), test::test), Routine.Trait.ANY_ELEMENT)
                .call(Scalar.BOOLEAN, text, pattern);
    }

    /** A named group of the first match, or with {@code whole} of a match of all the text; null if there is none. */
    public static Expr group(Expr text, String pattern, String name, boolean whole) {
        Re2 re2 = re2(Exprs.literal(pattern), name::equals);
        if (re2 == null) {
            return Routine.java(
                            whole ? "regex_whole_group" : "regex_group",
                            in -> JavaRegex.<@Nullable String>match(
                                    in.string(1),
                                    in.string(0),
                                    matcher -> (whole ? matcher.matches() : matcher.find())
                                            ? matcher.group(in.string(2))
                                            : null))
                    .call(Scalar.KEYWORD, text, Exprs.literal(pattern), Exprs.literal(name));
        }
        Routine routine = re2.groupMayBeEmpty()
                ? Routine.sql("re2_first_group", "regexp_extract_all({0}, {1}, 1)[1]")
                : Routine.sql("re2_group", "nullif(regexp_extract({0}, {1}, 1), '')");
        return routine.call(Scalar.KEYWORD, text, Exprs.literal(whole ? "^(?:" + re2.body() + ")\\z" : re2.search()));
    }

    /** An Array of what a named group holds in the first {@code most} matches; null if it holds nothing in any. */
    public static Expr groupOfEachMatch(Expr text, String pattern, String name, long most) {
        Re2 re2 = re2(Exprs.literal(pattern), name::equals);
        if (re2 != null && !re2.mayBeEmpty()) {
            return Routine.sql(
                            "re2_groups",
                            "nullif(list_filter(regexp_extract_all({0}, {1}, 1)[1:{2}], lambda part: part IS NOT NULL), [])")
                    .call(TEXTS, text, Exprs.literal(re2.search()), Exprs.literal(most));
        }
        return Routine.java(
                        "regex_groups",
                        in -> JavaRegex.<@Nullable List<String>>match(in.string(1), in.string(0), matcher -> {
                            List<String> found = new ArrayList<>();
                            for (long i = 0; i < in.integer(3) && matcher.find(); i++) {
                                Optional.ofNullable(matcher.group(in.string(2))).ifPresent(found::add);
                            }
                            return found.isEmpty() ? null : found;
                        }))
                .call(TEXTS, text, Exprs.literal(pattern), Exprs.literal(name), Exprs.literal(most));
    }

    /** Replaces one match, counted from 1, or {@link #EVERY} one. The replacement names groups as $1, \1 or ${name}. */
    public static Expr replace(Expr text, Expr pattern, Expr replacement, int occurrence) {
        Re2 re2 = re2(pattern, name -> true);
        boolean fits = re2 != null
                && re2.groups() < MOST_RE2_GROUPS
                && (occurrence == 1 || (occurrence == EVERY && !re2.mayBeEmpty()));
        String rewrite =
                fits && re2 != null && Exprs.valueOf(replacement) instanceof String given ? rewrite(given, re2) : null;
        if (re2 != null && rewrite != null) {
            return Routine.sql("re2_replace", "regexp_replace({*})")
                    .call(
                            Scalar.KEYWORD,
                            text,
                            Exprs.literal(re2.searchKeepingBreak()),
                            Exprs.literal(rewrite),
                            Exprs.literal(occurrence == EVERY ? "g" : "c"));
        }
        return Routine.java(
                        "regex_replace",
                        in -> JavaRegex.match(
                                in.string(1),
                                in.string(0),
                                matcher -> replace(matcher, withDollars(in.string(2)), in.integer(3))))
                .call(Scalar.KEYWORD, text, pattern, replacement, Exprs.literal(occurrence));
    }

    private static String replace(Matcher matcher, String replacement, long occurrence) {
        StringBuilder result = new StringBuilder();
        try {
            for (long count = 1; (occurrence == EVERY || count <= occurrence) && matcher.find(); count++) {
                if (occurrence == EVERY || count == occurrence) {
                    matcher.appendReplacement(result, replacement);
                }
            }
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw QueryException.invalid(
                    null,
                    "bad replacement '" + replacement + "': " + e.getMessage(),
                    "$1 or \\1 stands for a group; write \\$ for a dollar sign");
        }
        return matcher.appendTail(result).toString();
    }

    /** Spells {@code \1} as {@code $1}. */
    private static String withDollars(String replacement) {
        char[] spelt = replacement.toCharArray();
        for (int at = replacement.indexOf('\\');
                at >= 0 && at + 1 < spelt.length;
                at = replacement.indexOf('\\', at + 2)) {
            spelt[at] = Character.isDigit(spelt[at + 1]) ? '$' : '\\';
        }
        return new String(spelt);
    }

    /** The replacement as RE2 spells it, or null if it cannot. */
    private static @Nullable String rewrite(String replacement, Re2 re2) {
        StringBuilder rewrite = new StringBuilder();
        Matcher part = REPLACEMENT_PART.matcher(replacement);
        for (int at = 0; at < replacement.length(); at = part.end()) {
            if (!part.region(at, replacement.length()).lookingAt()) {
                return null;
            } else if (part.group(1) == null) {
                rewrite.append(
                        Objects.requireNonNullElse(part.group(2), part.group()).replace("\\", "\\\\"));
                continue;
            }
            int group = Integer.parseInt(part.group(1));
            if (group > re2.groups() || (group == 0 && re2.closed())) {
                return null;
            }
            rewrite.append('\\').append(group);
        }
        return rewrite + (re2.closed() ? "\\" + (re2.groups() + 1) : "");
    }

    private static @Nullable Re2 re2(Expr pattern, Predicate<String> captures) {
        return Exprs.valueOf(pattern) instanceof String regex
                ? Re2.of(JavaRegex.compile(regex).pattern(), captures)
                : null;
    }
}
