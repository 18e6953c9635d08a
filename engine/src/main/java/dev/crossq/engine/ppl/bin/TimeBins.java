package dev.crossq.engine.ppl.bin;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.function.GroupingFunctions;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.function.WallClock;
import dev.crossq.engine.function.time.RelativeTime;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.TimeSpan;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.Word;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Moves a time to the start of its bucket. A length that is not given is a round one that suits the {@code extent}. */
public record TimeBins(Expr time, Options options, Analysis analysis, Supplier<List<Object>> extent) {
    private static final Pattern LENGTH = Pattern.compile("(\\d{0,15})\\s*([a-zA-Z]+)");
    private static final String ROUND_LENGTHS =
            "1s 5s 10s 30s 1m 5m 10m 30m 1h 3h 12h 1d 7d 1M 3M 1y 5y 10y 20y 50y 100y 1000y";

    /** Reads a length such as {@code 15m}, or {@code day} for one day. */
    public static TimeSpan length(Word word, ZoneId zone) {
        return Analysis.at(word.span(), () -> length(word.text(), zone));
    }

    private static TimeSpan length(String text, ZoneId zone) {
        Matcher parts = LENGTH.matcher(text);
        if (!parts.matches()) {
            throw QueryException.invalid(
                    null,
                    "'" + text + "' is not a length of time",
                    "write a whole number and a unit, such as 15m, 1h or 1d");
        }
        long amount = parts.group(1).isEmpty() ? 1 : Long.parseLong(parts.group(1));
        return switch (parts.group(2)) {
            case "cs" -> GroupingFunctions.timeSpan(amount * 10, "ms", zone);
            case "ds" -> GroupingFunctions.timeSpan(amount * 100, "ms", zone);
            default -> GroupingFunctions.timeSpan(amount, parts.group(2), zone);
        };
    }

    Expr bucket() {
        Word given = options.get("span");
        if (given != null && given.text().matches("[1-9]\\d{0,14}us")) {
            Duration length = Duration.of(Long.parseLong(given.text().replace("us", "")), ChronoUnit.MICROS);
            return aligned(length, origin(length));
        }
        TimeSpan span = given == null ? chosen() : Analysis.at(given.span(), () -> hoursIfBare(given.text()));
        if (options.get("aligntime") != null && span.unit().isTimeBased()) {
            return aligned(span.length(), origin(span.length()));
        }
        CommandOptions.warnUnused(options, analysis, "on buckets of days or longer units", "aligntime");
        Expr start = GroupingFunctions.ofTime(typing(), time, span);
        return given != null && span.unit() == ChronoUnit.MONTHS
                ? Routine.sql("year_and_month", "strftime({0}, '%Y-%m')", Routine.Trait.EACH_ELEMENT)
                        .call(Scalar.KEYWORD, WallClock.enter(start, typing().zone()))
                : start;
    }

    private Typing typing() {
        return analysis.typing();
    }

    private TimeSpan hoursIfBare(String text) {
        return length(text.matches("\\d+") ? text + "h" : text, typing().zone());
    }

    private TimeSpan chosen() {
        Word least = options.get("minspan");
        long count = BinLowering.count(options);
        Predicate<TimeSpan> suits;
        if (least != null) {
            Duration shortest = length(least, typing().zone()).length();
            suits = span -> span.length().compareTo(shortest) >= 0;
        } else if (count > 0) {
            List<Object> ends = extent.get();
            suits = span ->
                    ends.isEmpty() || bucketsBetween((Instant) ends.get(0), (Instant) ends.get(1), span) <= count;
        } else if (options.get("start") != null || options.get("end") != null) {
            throw QueryException.invalid(null, "start and end are for numbers", "for a time, give span or bins");
        } else {
            return hoursIfBare("1");
        }
        return Arrays.stream(ROUND_LENGTHS.split(" ", -1))
                .map(this::hoursIfBare)
                .filter(suits)
                .findFirst()
                .orElseThrow(() -> QueryException.invalid("the times lie too far apart for so few bins"));
    }

    private static long bucketsBetween(Instant first, Instant last, TimeSpan span) {
        return 1
                + Math.round((double) Duration.between(span.start(first), span.start(last))
                                .toSeconds()
                        / span.length().toSeconds());
    }

    /** A time at which a bucket starts. */
    private Instant origin(Duration length) {
        Word align = options.get("aligntime");
        if (align == null) {
            return Instant.EPOCH;
        }
        String text = align.text().toLowerCase(Locale.ROOT);
        if (text.equals("earliest") || text.equals("latest")) {
            return end(text.equals("earliest") ? 0 : 1);
        } else if (text.matches("\\d{1,11}")) {
            return Instant.ofEpochSecond(Long.parseLong(text));
        }
        // Unless the buckets fall alike on every day, '@d+3h' is taken on the first day of the data.
        Duration day = Duration.ofDays(1);
        boolean alike = typing().zone().getRules().isFixedOffset()
                && length.multipliedBy(day.dividedBy(length)).equals(day);
        Conversions clock = text.startsWith("@") && !(alike && text.startsWith("@d"))
                ? new Conversions(typing().zone(), end(0))
                : typing().conversions();
        return Analysis.at(align.span(), () -> RelativeTime.parse(align.text(), clock));
    }

    private Instant end(int index) {
        List<Object> ends = extent.get();
        return ends.isEmpty() ? Instant.EPOCH : (Instant) ends.get(index);
    }

    private Expr aligned(Duration length, Instant origin) {
        long micros = micros(length.getSeconds(), length.getNano());
        long first = micros(origin.getEpochSecond(), origin.getNano());
        Routine.Java start = in -> {
            Instant instant = in.instant(0).truncatedTo(ChronoUnit.MICROS);
            return instant.minus(
                    Math.floorMod(micros(instant.getEpochSecond(), instant.getNano()) - first, micros),
                    ChronoUnit.MICROS);
        };
        Set<Routine.Trait> traits = EnumSet.of(Routine.Trait.EACH_ELEMENT);
        if (micros % 60_000_000 == 0 && first % 60_000_000 == 0) {
            traits.add(Routine.Trait.BY_MINUTE);
        }
        return new Routine("bin " + length + " from " + origin, start, traits)
                .call(Scalar.TIMESTAMP, typing().coerce(time, Scalar.TIMESTAMP));
    }

    private static long micros(long seconds, int nanos) {
        return seconds * 1_000_000 + nanos / 1_000;
    }
}
