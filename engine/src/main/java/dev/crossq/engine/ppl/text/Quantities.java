package dev.crossq.engine.ppl.text;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers as people write them, for {@code convert}. Each method gives null for text of another form. */
final class Quantities {
    private static final String NUMBER = "[+-]?+(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?+\\d++)?+";
    private static final Pattern LEADING = Pattern.compile(NUMBER);
    private static final Pattern WITH_UNIT = Pattern.compile("(" + NUMBER + ")\\s*+[^\\d.]");
    private static final Pattern MEMORY = Pattern.compile("(?i)(" + NUMBER + ")([kmg]?)");
    private static final Pattern DURATION =
            Pattern.compile("(?:(\\d{1,9})\\+)?([01]?\\d|2[0-3]):([0-5]?\\d):([0-5]?\\d)");
    private static final Pattern MINUTES = Pattern.compile("(\\d{1,2}):([0-5]?\\d(?:\\.\\d{1,3})?)");

    private Quantities() {}

    static @Nullable Double auto(String text) {
        Double size = kilobytes(text);
        return size != null ? size : number(text);
    }

    static @Nullable Double number(String text) {
        Double whole = withoutCommas(text);
        Matcher found = WITH_UNIT.matcher(text);
        return whole == null && found.lookingAt() ? plain(found.group(1)) : whole;
    }

    static @Nullable Double withoutCommas(String text) {
        return plain(text.replace(",", ""));
    }

    static @Nullable Double leading(String text) {
        Matcher found = LEADING.matcher(text);
        return found.lookingAt() ? plain(found.group()) : null;
    }

    static @Nullable Double kilobytes(String text) {
        Matcher found = MEMORY.matcher(text);
        return found.matches()
                ? part(found, 1) * Math.pow(1024, "kmg".indexOf(found.group(2).toLowerCase(Locale.ROOT)))
                : null;
    }

    /** {@code [D+]HH:MM:SS}, or seconds. */
    static @Nullable Double durationSeconds(String text) {
        Matcher found = DURATION.matcher(text);
        if (!found.matches()) {
            return plain(text);
        }
        return ((part(found, 1) * 24 + part(found, 2)) * 60 + part(found, 3)) * 60 + part(found, 4);
    }

    /** {@code [MM:]SS.SSS}. */
    static @Nullable Double minuteSeconds(String text) {
        Matcher found = MINUTES.matcher(text);
        if (!found.matches()) {
            return plain(text);
        }
        return part(found, 1) * 60 + part(found, 2);
    }

    private static double part(Matcher found, int group) {
        return found.group(group) == null ? 0 : Double.parseDouble(found.group(group));
    }

    private static @Nullable Double plain(String text) {
        return LEADING.matcher(text).matches() ? Double.valueOf(text) : null;
    }
}
