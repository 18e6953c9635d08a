package dev.crossq.engine.function.time;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.plan.TimeSpan;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a cluster's date math: {@code now-15m}, {@code now-1d/d} or {@code 2026-01-01||+1M}. */
public final class DateMath {
    private static final Pattern RELATIVE = Pattern.compile("now([-+/@].*)?");
    private static final Pattern STEP = Pattern.compile("(?:([+-])(\\d{0,9})|/)([a-zA-Z]+)");

    private DateMath() {}

    public static boolean isDateMath(String text) {
        return RELATIVE.matcher(text).matches() || text.contains("||");
    }

    /** With {@code roundsUp}, as for {@code >} and {@code <=}, {@code /d} gives the last moment of the day. */
    public static Instant parse(String text, Conversions conversions, boolean roundsUp) {
        if (text.contains("@")) {
            return RelativeTime.parse(text, conversions);
        }
        int bars = text.indexOf("||");
        Object anchor = bars < 0 ? conversions.now() : conversions.convert(text.substring(0, bars), Scalar.TIMESTAMP);
        if (!(anchor instanceof Instant start)) {
            throw unreadable(text);
        }
        ZonedDateTime time = start.atZone(conversions.zone());
        Matcher step = STEP.matcher(text);
        for (int at = bars < 0 ? "now".length() : bars + 2; at < text.length(); at = step.end()) {
            if (!step.region(at, text.length()).lookingAt()) {
                throw unreadable(text);
            }
            CalendarUnit unit = CalendarUnit.named(step.group(3));
            if (step.group(1) != null) {
                time = unit.add(
                        time, Long.parseLong(step.group(1) + (step.group(2).isEmpty() ? "1" : step.group(2))));
            } else {
                time = new TimeSpan(unit.multiple(), unit.base(), time.getZone())
                        .start(time.toInstant())
                        .atZone(time.getZone());
                time = roundsUp ? unit.add(time, 1).minus(1, ChronoUnit.MICROS) : time;
            }
        }
        return time.toInstant();
    }

    private static QueryException unreadable(String text) {
        return QueryException.invalid(
                null, "'" + text + "' is not a time", "write now-15m, now-1d/d or 2026-01-31||+1M");
    }
}
