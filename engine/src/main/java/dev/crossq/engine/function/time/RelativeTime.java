package dev.crossq.engine.function.time;

import dev.crossq.ccs.IsoTimes;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the times of {@code earliest} and {@code latest}: {@code now}, {@code -7d@d}, an epoch or a date. */
public final class RelativeTime {
    private static final Pattern STEP = Pattern.compile("([+-])(\\d{0,9})([a-z]+)|@w([0-7])|@([a-z]+)");
    private static final Pattern MONTH_FIRST = Pattern.compile("(\\d\\d)/(\\d\\d)/(\\d{4}):(.*)");

    /** It is a month in a span and in a cluster's date math, but OpenSearch reads it here as a minute. */
    private static final Pattern CAPITAL_M = Pattern.compile("(?<![a-zA-Z])M(?![a-zA-Z])");

    private RelativeTime() {}

    public static Instant parse(String text, Conversions conversions) {
        String spelt = text.strip().toLowerCase(Locale.ROOT);
        try {
            if (spelt.matches("\\d+(\\.\\d+)?")) {
                return epoch(spelt, conversions);
            } else if (spelt.matches("(now|[-+@]).*")) {
                if (CAPITAL_M.matcher(text).find()) {
                    throw QueryException.invalid(
                            null, "in '" + text + "', M could be months or minutes", "write mon or m");
                }
                return afterSteps(
                                spelt.replaceFirst("^now(\\(\\))?", ""),
                                conversions.now().atZone(conversions.zone()))
                        .toInstant();
            } else if (conversions.convert(
                            MONTH_FIRST.matcher(text.strip()).replaceFirst("$3-$1-$2 $4"), Scalar.TIMESTAMP_NANOS)
                    instanceof Instant time) {
                return time;
            }
        } catch (DateTimeException | ArithmeticException e) {
            throw unreadable(text);
        }
        throw unreadable(text);
    }

    /** Seconds, or else the coarsest of milli-, micro- and nanoseconds that gives a time before the year 5000. */
    private static Instant epoch(String digits, Conversions conversions) {
        if (IsoTimes.lenient(digits) != null
                && conversions.convert(digits, Scalar.TIMESTAMP) instanceof Instant compact) {
            return compact;
        }
        BigDecimal number = new BigDecimal(digits);
        int wholeDigits = number.precision() - number.scale();
        if (wholeDigits > 19) {
            throw unreadable(digits);
        }
        BigDecimal seconds = number.movePointLeft(Math.min(9, Math.max(0, (wholeDigits - 9) / 3 * 3)));
        return Instant.ofEpochSecond(
                seconds.toBigInteger().longValueExact(),
                seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
    }

    private static QueryException unreadable(String text) {
        return QueryException.invalid(
                null, "'" + text + "' is not a time", "write now, -7d, -1d@d, epoch seconds or '2026-01-31 12:00:00'");
    }

    private static ZonedDateTime afterSteps(String steps, ZonedDateTime now) {
        ZonedDateTime time = now;
        Matcher step = STEP.matcher(steps);
        for (int at = 0; at < steps.length(); at = step.end()) {
            if (!step.region(at, steps.length()).lookingAt()) {
                throw new DateTimeException(steps);
            } else if (step.group(1) != null) {
                long amount = Long.parseLong(step.group(1) + (step.group(2).isEmpty() ? "1" : step.group(2)));
                time = CalendarUnit.named(step.group(3)).add(time, amount);
            } else {
                time = step.group(4) != null
                        ? lastWeekday(time, Integer.parseInt(step.group(4)))
                        : snapped(time, CalendarUnit.named(step.group(5)));
            }
        }
        return time;
    }

    private static ZonedDateTime snapped(ZonedDateTime time, CalendarUnit unit) {
        return switch (unit) {
            case WEEK -> lastWeekday(time, 0);
            case MONTH, QUARTER ->
                time.withDayOfMonth(1)
                        .minusMonths((time.getMonthValue() - 1) % unit.multiple())
                        .truncatedTo(ChronoUnit.DAYS);
            case YEAR -> time.withDayOfYear(1).truncatedTo(ChronoUnit.DAYS);
            default -> time.truncatedTo(unit.base());
        };
    }

    /** Both 0 and 7 are Sunday. */
    private static ZonedDateTime lastWeekday(ZonedDateTime time, int day) {
        return time.with(TemporalAdjusters.previousOrSame(DayOfWeek.SUNDAY.plus(day)))
                .truncatedTo(ChronoUnit.DAYS);
    }
}
