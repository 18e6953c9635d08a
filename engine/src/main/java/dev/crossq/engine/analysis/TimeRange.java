package dev.crossq.engine.analysis;

import dev.crossq.ccs.IsoTimes;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.SourceOptions;
import dev.crossq.engine.function.Comparisons;
import dev.crossq.engine.function.time.RelativeTime;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The times that {@code --since} and {@code --until} stand for. The start is inside the range and the end is not. */
public record TimeRange(@Nullable Instant start, @Nullable Instant end) {
    private static final Pattern AGO = Pattern.compile("(?i)((?:\\d{1,9} *[a-z]+ *){1,6}?)(?:ago)?");
    private static final String KIBANA = "MMM d, uuuu '@' H:mm[:ss[.SSSSSSSSS]]";

    public static TimeRange of(SourceOptions options, Conversions conversions) {
        String since = options.since();
        String until = options.until();
        Instant start = since == null ? null : time("--since", since.strip(), null, conversions);
        // In "since 23:30 until 00:30", the end is the first 00:30 after the start.
        Instant after = since == null || AGO.matcher(since.strip()).matches() ? null : start;
        Instant end = until == null ? null : time("--until", until.strip(), after, conversions);
        if (start != null && end != null && !start.isBefore(end)) {
            throw QueryException.invalid("--since " + since + " is not before --until " + until);
        }
        return new TimeRange(start, end);
    }

    private static Instant time(String flag, String text, @Nullable Instant after, Conversions conversions) {
        Instant time;
        try {
            time = read(text, after, conversions);
        } catch (QueryException | DateTimeException e) {
            time = null;
        }
        if (time == null) {
            throw QueryException.invalid(
                    null,
                    flag + ": '" + text + "' is not a time",
                    "write 15m, 2h, 7d, 14:30, yesterday, 2026-01-31 or 'Jan 31, 2026 @ 14:30:00.000'");
        }
        return time;
    }

    private static @Nullable Instant read(String text, @Nullable Instant after, Conversions conversions) {
        Matcher ago = AGO.matcher(text);
        IsoTimes.Parts parts = IsoTimes.lenient(text);
        if (text.matches("\\d{1,8}")) {
            return null; // As epoch seconds it would be a day in 1970, which nobody means.
        } else if (parts != null && parts.date() == null && parts.time() != null) {
            ZoneId zone = Objects.requireNonNullElse(parts.offset(), conversions.zone());
            ZonedDateTime base =
                    Objects.requireNonNullElse(after, conversions.now()).atZone(zone);
            ZonedDateTime sameDay = base.with(parts.time());
            return sameDay.plusDays((sameDay.isAfter(base) ? -1 : 0) + (after == null ? 0 : 1))
                    .toInstant();
        } else if (text.contains(" @ ")) {
            DateTimeFormatter kibana = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .parseLenient()
                    .appendPattern(KIBANA)
                    .toFormatter(Locale.US)
                    .withResolverStyle(ResolverStyle.STRICT);
            return LocalDateTime.parse(text, kibana).atZone(conversions.zone()).toInstant();
        }
        String relative = switch (text.toLowerCase(Locale.ROOT)) {
            case "today" -> "@d";
            case "yesterday" -> "-1d@d";
            default ->
                ago.matches()
                        ? ago.group(1).replace(" ", "").replaceAll("\\d+", "-$0")
                        : text.replaceFirst("(?i)^(now.*)/", "$1@");
        };
        return RelativeTime.parse(relative, conversions);
    }

    /** Whether {@code time} lies in the range. */
    Expr holds(Expr time, Comparisons comparisons) {
        List<Expr> bounds = new ArrayList<>();
        if (start != null) {
            bounds.add(comparisons.compare(Comparison.GREATER_OR_EQUAL, time, literal(start)));
        }
        if (end != null) {
            bounds.add(comparisons.compare(Comparison.LESS, time, literal(end)));
        }
        return Exprs.and(bounds);
    }

    private static Expr literal(Instant time) {
        return new Expr.Literal(
                time, time.truncatedTo(ChronoUnit.MICROS).equals(time) ? Scalar.TIMESTAMP : Scalar.TIMESTAMP_NANOS);
    }
}
