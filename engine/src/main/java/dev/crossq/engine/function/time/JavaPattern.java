package dev.crossq.engine.function.time;

import dev.crossq.engine.QueryException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A pattern of Java's, such as {@code yyyy-MM-dd HH:mm}, as ES|QL and Elasticsearch's SQL take it. */
final class JavaPattern {
    private static final Pattern QUOTED = Pattern.compile("'[^']*'");

    /** The formats that a mapping can name. */
    private static final Map<String, String> NAMED = Map.of(
            "date_optional_time", "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
            "date_time", "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
            "date_time_no_millis", "yyyy-MM-dd'T'HH:mm:ssXXX",
            "date_hour_minute_second", "yyyy-MM-dd'T'HH:mm:ss",
            "date", "yyyy-MM-dd",
            "basic_date", "yyyyMMdd",
            "year_month", "yyyy-MM",
            "hour_minute", "HH:mm");

    private final String pattern;
    private final DateTimeFormatter formatter;

    JavaPattern(String written) {
        pattern = NAMED.getOrDefault(written.replaceFirst("^strict_", ""), written);
        try {
            formatter = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .toFormatter(Locale.US);
        } catch (IllegalArgumentException e) {
            throw bad(written, e.getMessage());
        }
        if (letters().contains("%")) {
            throw bad(written, "% has no meaning in it");
        }
    }

    private static QueryException bad(String pattern, @Nullable String why) {
        return QueryException.invalid(
                null, "bad date pattern '" + pattern + "': " + why, "write one such as yyyy-MM-dd'T'HH:mm:ss");
    }

    private String letters() {
        return QUOTED.matcher(pattern).replaceAll("");
    }

    boolean showsSeconds() {
        return letters().matches("(?s).*[sSAnN].*");
    }

    String format(ZonedDateTime time) {
        return formatter.format(time);
    }

    /** What the text leaves out is that of the start of 1970, in {@code zone}. Null if it does not fit. */
    @Nullable
    Instant read(String text, ZoneId zone) {
        try {
            TemporalAccessor parts = formatter.parse(text);
            LocalDate date = Objects.requireNonNullElseGet(
                    parts.query(TemporalQueries.localDate()),
                    () -> LocalDate.of(
                            part(parts, ChronoField.YEAR, 1970),
                            part(parts, ChronoField.MONTH_OF_YEAR, 1),
                            part(parts, ChronoField.DAY_OF_MONTH, 1)));
            LocalTime time = Objects.requireNonNullElseGet(
                    parts.query(TemporalQueries.localTime()),
                    () -> LocalTime.of(
                            part(parts, ChronoField.HOUR_OF_AMPM, 0),
                            part(parts, ChronoField.MINUTE_OF_HOUR, 0),
                            part(parts, ChronoField.SECOND_OF_MINUTE, 0)));
            return ZonedDateTime.of(date, time, Objects.requireNonNullElse(parts.query(TemporalQueries.zone()), zone))
                    .toInstant()
                    .truncatedTo(ChronoUnit.MICROS);
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static int part(TemporalAccessor parts, ChronoField field, int otherwise) {
        return parts.isSupported(field) ? parts.get(field) : otherwise;
    }
}
