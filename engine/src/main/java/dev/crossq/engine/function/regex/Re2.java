package dev.crossq.engine.function.regex;

import java.util.BitSet;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A Java pattern respelt for RE2, DuckDB's engine, so that it means the same.
 *
 * @param body the pattern without a closing {@code $}
 * @param closed whether it had one, which in Java also matches before a last line break
 * @param mayBeEmpty whether it can match no characters
 * @param groupMayBeEmpty whether a capturing group can
 */
record Re2(String body, boolean closed, int groups, boolean mayBeEmpty, boolean groupMayBeEmpty) {
    private static final String LINE_BREAKS = "\\n\\r\\x{85}\\x{2028}\\x{2029}";
    private static final String LAST_BREAK = "\\r\\n|[" + LINE_BREAKS + "]|";

    /** Null if RE2 cannot say it. Of the groups of the valid {@code regex}, those whose name (or "") passes capture. */
    static @Nullable Re2 of(String regex, Predicate<String> captures) {
        return regex.length() > Translator.LONGEST ? null : new Translator(regex, captures).read();
    }

    /** The pattern to search with. */
    String search() {
        return closed ? body + "(?:" + LAST_BREAK + ")\\z" : body;
    }

    /** As {@link #search}, with one more group for the line break that it passes over. */
    String searchKeepingBreak() {
        return closed ? body + "(" + LAST_BREAK + ")\\z" : body;
    }

    /** A part of a pattern. Its size counts each repetition. */
    private record Part(String text, boolean mayBeEmpty, boolean mayEndInBreak, long size) {
        static final Part EMPTY = new Part("", true, false, 0);

        Part then(Part next) {
            return new Part(
                    text + next.text,
                    mayBeEmpty && next.mayBeEmpty,
                    next.mayEndInBreak || (next.mayBeEmpty && mayEndInBreak),
                    size + next.size);
        }

        Part or(Part other) {
            return new Part(
                    text + "|" + other.text,
                    mayBeEmpty || other.mayBeEmpty,
                    mayEndInBreak || other.mayEndInBreak,
                    size + other.size);
        }
    }

    private static final class Translator {
        /** RE2's limit on repetitions, which also keeps its programs small. */
        static final int LONGEST = 1000;

        private static final int ASCII = 128;
        private static final String ESCAPE = "\\\\[dDwWsStnrf\\p{Punct} ]";
        private static final Pattern FLAGS = Pattern.compile("\\(\\?[is]+\\)");
        private static final Pattern GROUP = Pattern.compile("\\((?:(\\?:)|\\?<(\\w+)>|(?!\\?))");
        private static final Pattern ANCHOR = Pattern.compile("\\^|\\\\[Az]|\\\\b(?!\\{)");
        private static final Pattern ASCII_SET =
                Pattern.compile("\\[\\^?+(?:" + ESCAPE + "|[ -~&&[^\\[\\]\\\\]])++]|" + ESCAPE);
        private static final Pattern PLAIN = Pattern.compile("[^\\\\\\[(){*+?$\\p{Cntrl}\\p{Cs}\\x85\\u2028\\u2029]");
        private static final Pattern REPEAT = Pattern.compile("(?:[*+?]|\\{(\\d{1,3})(?:,(\\d{1,3})?)?})\\??");

        private final String regex;
        private final Predicate<String> captures;
        private String flags = "";
        private int at;
        private int groups;
        private boolean groupMayBeEmpty;
        private boolean differs;

        Translator(String regex, Predicate<String> captures) {
            this.regex = regex;
            this.captures = captures;
        }

        @Nullable
        Re2 read() {
            Matcher leading = take(FLAGS);
            flags = leading == null ? "" : leading.group();
            Part whole = alternatives();
            boolean closed = take("$");
            return differs || at < regex.length() || whole.size > LONGEST || (closed && whole.mayEndInBreak)
                    ? null
                    : new Re2(whole.text, closed, groups, whole.mayBeEmpty, groupMayBeEmpty);
        }

        private Part alternatives() {
            Part choice = sequence();
            while (take("|")) {
                choice = choice.or(sequence());
            }
            return choice;
        }

        /** Stops at whatever it does not know. */
        private Part sequence() {
            Part sequence = Part.EMPTY;
            for (Part atom = atom(); atom != null; atom = atom()) {
                sequence = sequence.then(repeated(atom));
            }
            return sequence;
        }

        private Part repeated(Part atom) {
            Matcher repeat = take(REPEAT);
            if (repeat == null) {
                return atom;
            }
            // The engines leave a loop differently when a round matches nothing.
            differs |= atom.mayBeEmpty;
            String least = repeat.group(1);
            boolean optional = least == null ? !repeat.group().startsWith("+") : Integer.parseInt(least) == 0;
            long times = least == null
                    ? 1
                    : Math.max(1, Integer.parseInt(Objects.requireNonNullElse(repeat.group(2), least)));
            return new Part(
                    atom.text + repeat.group(), optional, atom.mayEndInBreak, Math.min(atom.size * times, LONGEST + 1));
        }

        private @Nullable Part atom() {
            if (regex.startsWith("|", at)) {
                return null;
            } else if (take(".")) {
                return flags.contains("s")
                        ? new Part("(?s:.)", false, true, 1)
                        : new Part("[^" + LINE_BREAKS + "]", false, false, 1);
            }
            Matcher found = take(GROUP);
            if (found != null) {
                return group(found.group(1) == null && captures.test(Objects.requireNonNullElse(found.group(2), "")));
            } else if ((found = take(ANCHOR)) != null) {
                return new Part(found.group(), true, false, 1);
            } else if ((found = take(ASCII_SET)) != null) {
                return set(found.group());
            } else if ((found = take(PLAIN)) != null) {
                char first = found.group().charAt(0);
                return first < ASCII && flags.contains("i")
                        ? set(found.group())
                        : new Part(found.group(), false, false, 1);
            }
            return null;
        }

        private Part group(boolean capturing) {
            Part inside = alternatives();
            differs |= !take(")");
            if (capturing) {
                groups++;
                groupMayBeEmpty |= inside.mayBeEmpty;
            }
            return new Part(
                    (capturing ? "(" : "(?:") + inside.text + ")",
                    inside.mayBeEmpty,
                    inside.mayEndInBreak,
                    inside.size);
        }

        /** Asks Java which characters it means. Those past ASCII are all in or all out. */
        private Part set(String source) {
            Predicate<String> has = Pattern.compile(flags + source).asMatchPredicate();
            boolean negated = has.test("é");
            BitSet listed = new BitSet();
            for (int c = 0; c < ASCII; c++) {
                listed.set(c, has.test(Character.toString(c)) != negated);
            }
            differs |= listed.isEmpty();
            StringBuilder text = new StringBuilder(negated ? "[^" : "[");
            int first = listed.nextSetBit(0);
            while (first >= 0) {
                int last = listed.nextClearBit(first) - 1;
                text.append(spelt(first)).append(last > first ? "-" + spelt(last) : "");
                first = listed.nextSetBit(last + 1);
            }
            return new Part(text + "]", false, negated || has.test("\n") || has.test("\r"), 1);
        }

        private static String spelt(int c) {
            return Character.isLetterOrDigit(c) ? Character.toString(c) : "\\x{" + Integer.toHexString(c) + "}";
        }

        private boolean take(String text) {
            boolean there = regex.startsWith(text, at);
            at += there ? text.length() : 0;
            return there;
        }

        private @Nullable Matcher take(Pattern token) {
            Matcher matcher = token.matcher(regex).region(at, regex.length());
            if (!matcher.lookingAt()) {
                return null;
            }
            at = matcher.end();
            return matcher;
        }
    }
}
