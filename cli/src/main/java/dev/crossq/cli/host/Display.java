package dev.crossq.cli.host;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jline.utils.WCWidth;

/** Text as a terminal shows it. */
public final class Display {
    private Display() {}

    /** Spells out every character that would move the cursor, start an escape sequence or reorder the line. */
    public static String escape(String text) {
        int first = 0;
        while (first < text.length() && !isControl(text.charAt(first))) {
            first++;
        }
        if (first == text.length()) {
            return text;
        }
        StringBuilder escaped = new StringBuilder(text.length() + 8).append(text, 0, first);
        for (int i = first; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\n' -> escaped.append("\\n");
                case '\r' -> escaped.append("\\r");
                case '\t' -> escaped.append("\\t");
                default -> {
                    if (isControl(c)) {
                        escaped.append("\\u").append(HexFormat.of().toHexDigits(c));
                    } else {
                        escaped.append(c);
                    }
                }
            }
        }
        return escaped.toString();
    }

    /** As {@link #escape}, but keeps line breaks. */
    public static String escapeLines(String text) {
        return text.lines().map(Display::escape).collect(Collectors.joining("\n"));
    }

    /** The escaped lines of a text that is meant to be read, such as a stack trace, with its tabs as spaces. */
    public static List<String> lines(String text) {
        if (text.indexOf('\n') < 0 && text.indexOf('\t') < 0) {
            return List.of(escape(text));
        }
        return Stream.of(text.split("\r?\n", -1))
                .map(line -> escape(line.replace("\t", "    ")))
                .toList();
    }

    /**
     * Cuts an escaped line into pieces, after a space where one is near, and drops nothing. The first piece has room
     * for {@code first} columns and the others for {@code others}, but never for fewer than 20.
     */
    public static List<String> fold(String line, int first, int others) {
        List<String> pieces = new ArrayList<>();
        int from = 0;
        do {
            int room = Math.max(20, from == 0 ? first : others);
            String piece = head(line.substring(from, (int) Math.min(line.length(), from + 16L * room)), room);
            int space = piece.lastIndexOf(' ');
            boolean cutsWord = from + piece.length() < line.length() && space > piece.length() / 2;
            pieces.add(cutsWord ? piece.substring(0, space + 1) : piece);
            from += pieces.get(pieces.size() - 1).length();
        } while (from < line.length());
        return pieces;
    }

    public static boolean isControl(int c) {
        return Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    }

    /** The columns that escaped text takes. */
    public static int width(String text) {
        if (isLatin(text)) {
            return text.length();
        }
        int width = 0;
        for (Matcher glyphs = Glyphs.ANY.matcher(text); glyphs.find(); ) {
            width += Glyphs.width(glyphs.group());
        }
        return width;
    }

    /** The longest start of the text that fits. */
    public static String head(String text, int columns) {
        if (isLatin(text)) {
            return text.substring(0, Math.max(0, Math.min(columns, text.length())));
        }
        int width = 0;
        for (Matcher glyphs = Glyphs.ANY.matcher(text); glyphs.find(); ) {
            width += Glyphs.width(glyphs.group());
            if (width > columns) {
                return text.substring(0, glyphs.start());
            }
        }
        return text;
    }

    /** Ends the text in an ellipsis if it does not fit. */
    public static String shorten(String text, int columns) {
        return head(text, columns).length() == text.length() ? text : head(text, columns - 1) + "…";
    }

    /** Breaks prose between words, leaving the last column free. */
    public static List<String> wrap(String text, String indent, int width) {
        return Pattern.compile("\\S.{0," + Math.max(20, width - indent.length() - 2) + "}(?=\\s|$)|\\S+")
                .matcher(text)
                .results()
                .map(line -> indent + line.group())
                .toList();
    }

    public static String padRight(String text, int columns) {
        return text + " ".repeat(Math.max(0, columns - width(text)));
    }

    public static String padLeft(String text, int columns) {
        return " ".repeat(Math.max(0, columns - width(text))) + text;
    }

    /** "1 row", "1,200 rows". */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    public static String duration(Duration time) {
        long millis = time.toMillis();
        if (millis < 1000) {
            return millis + " ms";
        }
        return millis < 60_000
                ? String.format(Locale.ROOT, "%.1f s", millis / 1000.0)
                : time.toMinutes() + " min " + time.toSecondsPart() + " s";
    }

    private static boolean isLatin(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x300) {
                return false;
            }
        }
        return true;
    }

    /** What a reader sees as one character. Loaded only for text beyond Latin. */
    private static final class Glyphs {
        static final Pattern ANY = Pattern.compile("\\X");
        /** Emoji that JLine's table takes for narrow, and the selector that makes any symbol an emoji. */
        private static final Pattern EMOJI =
                Pattern.compile("[\\x{FE0F}⌚⌛⏩-⏬⏰⏳◽◾☔☕♈-♓♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽✅✊✋✨❌❎❓-❕❗➕-➗➰➿⬛⬜⭐⭕]");

        static int width(String glyph) {
            return EMOJI.matcher(glyph).find() ? 2 : Math.max(0, WCWidth.wcwidth(glyph.codePointAt(0)));
        }
    }
}
