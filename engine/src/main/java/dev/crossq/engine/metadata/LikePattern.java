package dev.crossq.engine.metadata;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/** A pattern for names: {@code %} or {@code *} is any text, {@code _} any character, and a backslash escapes. */
final class LikePattern {
    private static final int ANY_TEXT = -1;
    private static final int ANY_CHARACTER = -2;

    private final List<Integer> parts = new ArrayList<>();

    LikePattern(String text) {
        boolean escaped = false;
        for (int c : text.toLowerCase(Locale.ROOT).codePoints().toArray()) {
            if (escaped || c != '\\') {
                parts.add(escaped ? c : c == '%' || c == '*' ? ANY_TEXT : c == '_' ? ANY_CHARACTER : c);
            }
            escaped = !escaped && c == '\\';
        }
    }

    /** An index pattern that matches at least the same names, and that is no error if it matches none. */
    String asWildcard() {
        StringBuilder wildcard = new StringBuilder();
        parts.forEach(part -> wildcard.appendCodePoint(part < 0 ? '*' : part));
        return wildcard.append('*').toString().replaceAll("\\*+", "*");
    }

    /** Ignores case, as LIKE does. */
    boolean matches(String name) {
        // The positions in the pattern that the characters so far can lead to.
        BitSet reached = new BitSet();
        reach(0, reached);
        for (int c : name.toLowerCase(Locale.ROOT).codePoints().toArray()) {
            BitSet next = new BitSet();
            reached.stream().filter(at -> at < parts.size()).forEach(at -> {
                int part = parts.get(at);
                if (part < 0 || part == c) {
                    reach(part == ANY_TEXT ? at : at + 1, next);
                }
            });
            reached = next;
        }
        return reached.get(parts.size());
    }

    private void reach(int position, BitSet reached) {
        for (int at = position; !reached.get(at); at++) {
            reached.set(at);
            if (at == parts.size() || parts.get(at) != ANY_TEXT) {
                return;
            }
        }
    }
}
