package dev.crossq.engine.ppl.text;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the pairs in {@code at=error took=12 note="gave up, twice"}, also among other words. */
final class KeyValues {
    private static final String KEY = "[\\p{L}_@][\\p{L}\\d_.@-]*+";

    /** A key follows a space or one of these, so the parameters of a URL are none. */
    private static final String BEFORE_KEY = "([{,;|";

    private static final Pattern PAIR = Pattern.compile("(?<![^\\s\\Q" + BEFORE_KEY + "\\E])(" + KEY + ")=(?!=)(?:"
            + "\"((?:[^\"\\\\]++|\\\\.)*+)\"|'([^']*+)'|((?:[^\\s,;|]++|[,;|](?!\\s|$|" + KEY + "=))*+))");

    private static final Pattern ESCAPE = Pattern.compile("\\\\[\"\\\\nrt]");

    private KeyValues() {}

    /** Of a key that is repeated, the first value. A key with nothing after it has none. */
    static Map<String, String> in(String text) {
        Map<String, String> pairs = new LinkedHashMap<>();
        Matcher pair = PAIR.matcher(text).useTransparentBounds(true);
        // Trying the pattern only where a word has an equals sign is several times quicker than searching for it.
        int from = 0;
        for (int equals = text.indexOf('='); equals >= 0; equals = text.indexOf('=', from)) {
            int start = equals;
            while (start > from && text.charAt(start - 1) > ' ' && BEFORE_KEY.indexOf(text.charAt(start - 1)) < 0) {
                start--;
            }
            from = equals + 1;
            if (!pair.region(start, text.length()).lookingAt()) {
                continue;
            }
            from = pair.end();
            String bare = pair.group(4) == null ? null : withoutClosingBrackets(pair.group(4));
            if (bare == null) {
                pairs.putIfAbsent(pair.group(1), pair.group(2) == null ? pair.group(3) : unescaped(pair.group(2)));
            } else if (!bare.isEmpty()) {
                pairs.putIfAbsent(pair.group(1), bare);
            }
        }
        return pairs;
    }

    private static String unescaped(String quoted) {
        return quoted.indexOf('\\') < 0
                ? quoted
                : ESCAPE.matcher(quoted)
                        .replaceAll(escape ->
                                Matcher.quoteReplacement(escape.group().translateEscapes()));
    }

    /** The last value in {@code (id=7)} ends before the bracket. */
    private static String withoutClosingBrackets(String value) {
        int end = value.length();
        while (end > 0) {
            int kind = ")]}".indexOf(value.charAt(end - 1));
            if (kind < 0 || value.indexOf("([{".charAt(kind)) >= 0) {
                break;
            }
            end--;
        }
        return value.substring(0, end);
    }
}
