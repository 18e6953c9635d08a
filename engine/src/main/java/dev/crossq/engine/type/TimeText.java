package dev.crossq.engine.type;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates and times as queries and data spell them. */
public final class TimeText {
    private static final Pattern DATE_TIME = Pattern.compile(
            "(?:([+-]?\\d{4,6})[-/](\\d{1,2})[-/](\\d{1,2}))?"
                    + "(?:(?:^|[T ]\\s*)(\\d{1,2}):(\\d{1,2})(?::(\\d{1,2})(?:[.,](\\d{1,9})\\d*)?)?\\s*(Z|UTC|[+-]\\d{2}(?::?\\d{2})?)?)?");

    /** As epoch milliseconds, these would lie after the year 2500. */
    private static final Pattern COMPACT =
            Pattern.compile("((?:19|2\\d)\\d\\d)(\\d\\d)(\\d\\d)(\\d\\d)(\\d\\d)(\\d\\d)");

    /** The parts that a text gives; it has a date, a time or both. */
    public record Parts(
            @Nullable LocalDate date,
            @Nullable LocalTime time,
            @Nullable ZoneId offset) {}

    private TimeText() {}

    /** Null if the text is no valid date, time or timestamp. */
    public static @Nullable Parts parse(String text) {
        String spelt = text.strip().toUpperCase(Locale.ROOT);
        Matcher found = DATE_TIME.matcher(
                spelt.length() == 14 ? COMPACT.matcher(spelt).replaceFirst("$1-$2-$3 $4:$5:$6") : spelt);
        if (!found.matches() || (found.group(1) == null && found.group(4) == null)) {
            return null;
        }
        try {
            LocalDate date =
                    found.group(1) == null ? null : LocalDate.of(number(found, 1), number(found, 2), number(found, 3));
            int nanos = found.group(7) == null ? 0 : Integer.parseInt((found.group(7) + "00000000").substring(0, 9));
            LocalTime time = found.group(4) == null
                    ? null
                    : LocalTime.of(number(found, 4), number(found, 5), number(found, 6), nanos);
            return new Parts(date, time, found.group(8) == null ? null : ZoneId.of(found.group(8)));
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static int number(Matcher found, int group) {
        return found.group(group) == null ? 0 : Integer.parseInt(found.group(group));
    }
}
