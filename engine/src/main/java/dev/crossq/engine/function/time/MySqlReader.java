package dev.crossq.engine.function.time;

import dev.crossq.engine.QueryException;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.temporal.ChronoField;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads text by a {@link MySqlPattern}. White space matches loosely, and text after the pattern is ignored. */
final class MySqlReader {
    private final String text;
    private final Map<ChronoField, Integer> parts = new EnumMap<>(ChronoField.class);
    private int at;

    private MySqlReader(String text) {
        this.text = text;
    }

    /** Null if the text does not fit. A time with no date is taken to be {@code today}. */
    static @Nullable LocalDateTime read(String text, String pattern, LocalDate today) {
        MySqlReader reader = new MySqlReader(text);
        String spelt = MySqlPattern.expanded(pattern);
        for (int i = 0; i < spelt.length(); i++) {
            char c = spelt.charAt(i);
            reader.skipSpace();
            boolean isSpecifier = c == '%' && i + 1 < spelt.length();
            if (!(isSpecifier
                    ? reader.specifier(spelt.charAt(++i))
                    : Character.isWhitespace(c) || reader.accept(String.valueOf(c)))) {
                return null;
            }
        }
        try {
            return reader.parts.isEmpty() ? null : reader.date(today).atTime(reader.time());
        } catch (DateTimeException e) {
            return null;
        }
    }

    private boolean specifier(char specifier) {
        return switch (specifier) {
            case 'Y' -> year(4);
            case 'y' -> year(2);
            case 'm', 'c' -> number(ChronoField.MONTH_OF_YEAR, 2);
            case 'M', 'b' -> name(ChronoField.MONTH_OF_YEAR, Month.values());
            case 'd', 'e' -> number(ChronoField.DAY_OF_MONTH, 2);
            case 'D' ->
                number(ChronoField.DAY_OF_MONTH, 2)
                        && Stream.of("st", "nd", "rd", "th").anyMatch(this::accept);
            case 'j' -> number(ChronoField.DAY_OF_YEAR, 3);
            case 'W', 'a' -> name(ChronoField.DAY_OF_WEEK, DayOfWeek.values());
            case 'w' -> number(ChronoField.DAY_OF_WEEK, 1);
            case 'H', 'k' -> number(ChronoField.HOUR_OF_DAY, 2);
            case 'h', 'I', 'l' -> number(ChronoField.CLOCK_HOUR_OF_AMPM, 2);
            case 'p' ->
                (accept("AM") && set(ChronoField.AMPM_OF_DAY, 0)) || (accept("PM") && set(ChronoField.AMPM_OF_DAY, 1));
            case 'i' -> number(ChronoField.MINUTE_OF_HOUR, 2);
            case 's', 'S' -> number(ChronoField.SECOND_OF_MINUTE, 2);
            case 'f' -> fraction();
            case 'U', 'u', 'V', 'v', 'X', 'x' ->
                throw QueryException.invalid("str_to_date cannot read the week specifier %" + specifier);
            default -> accept(String.valueOf(specifier));
        };
    }

    private LocalDate date(LocalDate today) {
        int year = parts.getOrDefault(ChronoField.YEAR, 2000);
        if (parts.containsKey(ChronoField.DAY_OF_YEAR)) {
            return LocalDate.ofYearDay(year, part(ChronoField.DAY_OF_YEAR));
        }
        return Stream.of(ChronoField.YEAR, ChronoField.MONTH_OF_YEAR, ChronoField.DAY_OF_MONTH)
                        .anyMatch(parts::containsKey)
                ? LocalDate.of(
                        year,
                        parts.getOrDefault(ChronoField.MONTH_OF_YEAR, 1),
                        parts.getOrDefault(ChronoField.DAY_OF_MONTH, 1))
                : today;
    }

    private LocalTime time() {
        int clock = part(ChronoField.CLOCK_HOUR_OF_AMPM);
        // Unlike MySQL, OpenSearch reads 00 on a 12-hour clock as 12.
        int hour = clock == 0
                ? part(ChronoField.HOUR_OF_DAY)
                : ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(clock) % 12;
        if (parts.containsKey(ChronoField.AMPM_OF_DAY) && hour <= 12) {
            hour = hour % 12 + 12 * part(ChronoField.AMPM_OF_DAY);
        }
        return LocalTime.of(
                hour,
                part(ChronoField.MINUTE_OF_HOUR),
                part(ChronoField.SECOND_OF_MINUTE),
                part(ChronoField.MICRO_OF_SECOND) * 1000);
    }

    private int part(ChronoField field) {
        return parts.getOrDefault(field, 0);
    }

    private boolean set(ChronoField field, int value) {
        parts.put(field, value);
        return true;
    }

    private boolean year(int width) {
        String digits = digits(width);
        return !digits.isEmpty()
                && set(
                        ChronoField.YEAR,
                        digits.length() > 2
                                ? Integer.parseInt(digits)
                                : (int) Patterns.fullYear(Long.parseLong(digits)));
    }

    private boolean number(ChronoField field, int width) {
        String digits = digits(width);
        return !digits.isEmpty() && set(field, Integer.parseInt(digits));
    }

    private boolean fraction() {
        String digits = digits(9);
        return !digits.isEmpty()
                && set(ChronoField.MICRO_OF_SECOND, Integer.parseInt((digits + "00000").substring(0, 6)));
    }

    private boolean name(ChronoField field, Enum<?>[] values) {
        for (int i = 0; i < values.length; i++) {
            if (accept(values[i].name()) || accept(Patterns.shortName(values[i]))) {
                return set(field, i + 1);
            }
        }
        return false;
    }

    private String digits(int most) {
        int start = at;
        while (at < text.length() && at - start < most && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return text.substring(start, at);
    }

    private boolean accept(String expected) {
        boolean found = text.regionMatches(true, at, expected, 0, expected.length());
        at += found ? expected.length() : 0;
        return found;
    }

    private void skipSpace() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }
}
