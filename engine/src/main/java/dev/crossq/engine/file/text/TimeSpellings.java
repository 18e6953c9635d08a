package dev.crossq.engine.file.text;

import dev.crossq.ccs.IsoTimes;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.YearMonth;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the dates and times that people, spreadsheets and servers write. */
final class TimeSpellings {
    private static final Pattern DATE = Pattern.compile(
            "(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\\.?,? )?(\\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?([-/.]|\\.? +)(\\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?(?:\\2|[.,]? +)(\\d{1,4})(?:(?:T|:|,? +(?:at |@ )?)(.+))?");
    private static final Pattern CLOCK = Pattern.compile(
            "(?i)(\\d{1,2})(:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?)\\h?(?:([ap])\\.?m\\.?)? ?(Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?)?");
    private static final int FIRST_YEAR_OF_TWO_DIGITS = 1950;

    private TimeSpellings() {}

    /** A LocalDate, LocalTime, LocalDateTime, Instant or {@link Spellings.Regional}; null for other text. */
    static @Nullable Object read(String text) {
        IsoTimes.Parts iso =
                text.length() >= 19 && text.charAt(4) == '-' && text.charAt(16) == ':' ? IsoTimes.lenient(text) : null;
        if (iso != null) {
            return value(iso.date(), iso);
        }
        Matcher date = DATE.matcher(text);
        if (!date.matches()) {
            return at(null, text);
        }
        String a = date.group(1);
        String b = date.group(3);
        String c = date.group(4);
        String time = date.group(5);
        char separator = date.group(2).charAt(0);
        boolean twoDigitsEach = a.length() != 1 && b.length() == 2 && c.length() != 1;
        if (isName(b) || isName(a)) {
            return isName(a) ? of(c, a, b, time) : a.length() == 4 ? of(a, b, c, time) : of(c, b, a, time);
        } else if (separator == ' ' || (separator == '.' && c.length() != 4 && !twoDigitsEach)) {
            return null; // Numbers in a row, or a version.
        } else if (a.length() == 4) {
            return of(a, b, c, time);
        } else if (separator == '.') {
            return of(c, b, a, time);
        }
        return separator == '-' && c.length() != 4 ? null : Spellings.either(of(c, a, b, time), of(c, b, a, time));
    }

    private static boolean isName(String part) {
        return Character.isLetter(part.charAt(0));
    }

    private static @Nullable Object of(String year, String month, String day, @Nullable String time) {
        if (year.length() % 2 != 0 || day.length() > 2) {
            return null;
        }
        int number = Integer.parseInt(year);
        int fullYear = year.length() == 4
                ? number
                : FIRST_YEAR_OF_TWO_DIGITS + Math.floorMod(number - FIRST_YEAR_OF_TWO_DIGITS, 100);
        int monthNumber = !isName(month)
                ? Integer.parseInt(month)
                : Arrays.stream(Month.values())
                        .filter(named -> named.name().startsWith(month.toUpperCase(Locale.ROOT)))
                        .mapToInt(Month::getValue)
                        .findFirst()
                        .orElse(0);
        if (monthNumber < 1
                || monthNumber > 12
                || !YearMonth.of(fullYear, monthNumber).isValidDay(Integer.parseInt(day))) {
            return null;
        }
        LocalDate date = LocalDate.of(fullYear, monthNumber, Integer.parseInt(day));
        return time == null ? date : at(date, time);
    }

    private static @Nullable Object at(@Nullable LocalDate date, String text) {
        Matcher clock = CLOCK.matcher(text);
        if (!clock.matches()) {
            return null;
        }
        int hour = Integer.parseInt(clock.group(1));
        if (clock.group(3) != null && hour <= 12) {
            hour = hour % 12 + (clock.group(3).equalsIgnoreCase("p") ? 12 : 0);
        }
        IsoTimes.Parts parts = IsoTimes.lenient(hour + clock.group(2) + Objects.requireNonNullElse(clock.group(4), ""));
        return parts == null ? null : value(date, parts);
    }

    private static @Nullable Object value(@Nullable LocalDate date, IsoTimes.Parts clock) {
        LocalTime time = Objects.requireNonNull(clock.time());
        if (date == null) {
            return clock.offset() == null && time.getLong(ChronoField.NANO_OF_SECOND) % 1000 == 0 ? time : null;
        }
        return clock.offset() == null
                ? date.atTime(time)
                : date.atTime(time).atZone(clock.offset()).toInstant();
    }
}
