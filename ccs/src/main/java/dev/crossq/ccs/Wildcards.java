package dev.crossq.ccs;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Patterns in which {@code *} stands for any text, as in index names and {@code _source} filters. */
public final class Wildcards {
    private Wildcards() {}

    public static boolean isPattern(String text) {
        return text.indexOf('*') >= 0;
    }

    public static boolean matches(String pattern, String text) {
        return isPattern(pattern) ? captures(pattern, text) != null : pattern.equals(text);
    }

    /** What each star stands for in the text, the earlier ones as little as can be; null if it does not match. */
    public static @Nullable List<String> captures(String pattern, String text) {
        if (!isPattern(pattern)) {
            return pattern.equals(text) ? List.of() : null;
        }
        List<String> pieces = List.of(pattern.split("\\*", -1));
        String suffix = pieces.get(pieces.size() - 1);
        int from = pieces.get(0).length();
        int end = text.length() - suffix.length();
        if (from > end || !text.startsWith(pieces.get(0)) || !text.endsWith(suffix)) {
            return null;
        }
        List<String> captures = new ArrayList<>();
        for (String piece : pieces.subList(1, pieces.size() - 1)) {
            int at = text.indexOf(piece, from);
            if (at < 0 || at + piece.length() > end) {
                return null;
            }
            captures.add(text.substring(from, at));
            from = at + piece.length();
        }
        captures.add(text.substring(from, end));
        return captures;
    }
}
