package dev.crossq.engine.function.time;

import dev.crossq.engine.QueryException;
import java.time.DateTimeException;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** A unit of time as intervals, spans and date functions name it. */
public enum CalendarUnit {
    MICROSECOND(ChronoUnit.MICROS, 1),
    MILLISECOND(ChronoUnit.MILLIS, 1),
    SECOND(ChronoUnit.SECONDS, 1),
    MINUTE(ChronoUnit.MINUTES, 1),
    HOUR(ChronoUnit.HOURS, 1),
    DAY(ChronoUnit.DAYS, 1),
    WEEK(ChronoUnit.WEEKS, 1),
    MONTH(ChronoUnit.MONTHS, 1),
    QUARTER(ChronoUnit.MONTHS, 3),
    YEAR(ChronoUnit.YEARS, 1);

    private final ChronoUnit base;
    private final int multiple;

    CalendarUnit(ChronoUnit base, int multiple) {
        this.base = base;
        this.multiple = multiple;
    }

    /** Only {@code M} (month) and {@code m} (minute) differ by case. */
    public static CalendarUnit named(String name) {
        return switch (name.equals("M")
                ? "month"
                : name.toLowerCase(Locale.ROOT).replace("sql_tsi_", "")) {
            case "us", "mcs", "microsecond", "microseconds" -> MICROSECOND;
            case "ms", "millisecond", "milliseconds" -> MILLISECOND;
            case "s", "ss", "sec", "secs", "second", "seconds" -> SECOND;
            case "m", "mi", "n", "min", "mins", "minute", "minutes" -> MINUTE;
            case "h", "hh", "hr", "hrs", "hour", "hours" -> HOUR;
            case "d", "dd", "day", "days" -> DAY;
            case "w", "ww", "wk", "wks", "week", "weeks" -> WEEK;
            case "mo", "mm", "mon", "month", "months" -> MONTH;
            case "q", "qq", "qtr", "qtrs", "quarter", "quarters" -> QUARTER;
            case "y", "yy", "yyyy", "yr", "yrs", "year", "years" -> YEAR;
            default ->
                throw QueryException.invalid(
                        null, "unknown unit of time '" + name + "'", "use ms, s, m, h, d, w, M, q or y");
        };
    }

    public ChronoUnit base() {
        return base;
    }

    /** How many of {@link #base} it is. */
    public int multiple() {
        return multiple;
    }

    /** Whether it is equally long everywhere, so that time zones do not matter. */
    boolean isFixed() {
        return base.isTimeBased();
    }

    /** Days and longer units keep the time on the clock; shorter ones count time that passes. */
    ZonedDateTime add(ZonedDateTime start, long amount) {
        try {
            ZonedDateTime moved = start.plus(Math.multiplyExact(amount, multiple), base);
            if (Math.abs(moved.getYear()) < 200_000) {
                return moved;
            }
        } catch (ArithmeticException | DateTimeException e) {
            throw outOfRange(amount);
        }
        throw outOfRange(amount);
    }

    long between(ZonedDateTime start, ZonedDateTime end) {
        return base.between(start, end) / multiple;
    }

    private QueryException outOfRange(long amount) {
        return QueryException.invalid("adding " + amount + " " + sql() + "s gives a date that is out of range");
    }

    String sql() {
        return name().toLowerCase(Locale.ROOT);
    }
}
