package dev.crossq.ccs.document;

import com.fasterxml.jackson.core.JsonParser;
import dev.crossq.ccs.ClusterException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates by a mapping's {@code format}. The cluster converts the less usual formats itself wherever it maps the
 * field, so the patterns here serve the commonest ones, and fields that a local twin alone maps.
 */
final class DateFormats {
    static final String ISO = "strict_date_optional_time_nanos";
    static final String DEFAULT = "strict_date_optional_time||epoch_millis";

    private interface Format {
        @Nullable
        Instant parse(char[] text, int offset, int length);
    }

    private final List<Format> formats = new ArrayList<>();
    private final boolean nanos;

    DateFormats(String format, boolean nanos, boolean longYears) {
        this.nanos = nanos;
        for (String name : format.split("\\|\\|", -1)) {
            formats.add(
                    switch (name) {
                        case "epoch_millis" -> (text, offset, length) -> epoch(text, offset, length, 3);
                        case "epoch_second" -> (text, offset, length) -> epoch(text, offset, length, 0);
                        case "basic_date" -> pattern("yyyyMMdd");
                        case "basic_date_time" -> pattern("yyyyMMdd'T'HHmmss.SSSX");
                        case "basic_date_time_no_millis" -> pattern("yyyyMMdd'T'HHmmssX");
                        default ->
                            name.contains("date") || name.contains("year") || name.equals("iso8601")
                                    ? IsoDates::parse
                                    : pattern(name);
                    });
            if (longYears && name.contains("optional_time")) {
                formats.add(DateFormats::longYear);
            }
        }
    }

    @Nullable
    Instant parse(JsonParser parser) throws IOException {
        char[] text = parser.getTextCharacters();
        for (Format format : formats) {
            Instant instant = format.parse(text, parser.getTextOffset(), parser.getTextLength());
            if (instant != null) {
                return nanos ? instant : instant.truncatedTo(ChronoUnit.MILLIS);
            }
        }
        return null;
    }

    private static @Nullable Instant longYear(char[] text, int offset, int length) {
        if (length == 0 || text[offset] != '-') {
            return null;
        }
        String year = new String(text, offset, length);
        return year.matches("-\\d{5,9}")
                ? LocalDate.of(Integer.parseInt(year), 1, 1).atStartOfDay().toInstant(ZoneOffset.UTC)
                : null;
    }

    private static @Nullable Instant epoch(char[] text, int offset, int length, int decimals) {
        BigDecimal number = Numbers.decimal(new String(text, offset, length));
        if (number == null || number.precision() - number.scale() - decimals > 16) {
            return null;
        }
        BigDecimal seconds = number.movePointLeft(decimals);
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        return Instant.ofEpochSecond(
                whole.longValue(), seconds.subtract(whole).movePointRight(9).longValue());
    }

    private static Format pattern(String pattern) {
        DateTimeFormatter formatter;
        try {
            formatter = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
        } catch (IllegalArgumentException e) {
            throw new ClusterException(
                    ClusterException.Kind.BAD_REQUEST,
                    "dates in the format " + pattern + " can be read only from an index that maps them",
                    e);
        }
        return (text, offset, length) -> {
            try {
                TemporalAccessor parsed = formatter.parse(new String(text, offset, length));
                LocalDate date = parsed.isSupported(ChronoField.EPOCH_DAY)
                        ? LocalDate.from(parsed)
                        : LocalDate.of(
                                parsed.get(ChronoField.YEAR),
                                parsed.isSupported(ChronoField.MONTH_OF_YEAR)
                                        ? parsed.get(ChronoField.MONTH_OF_YEAR)
                                        : 1,
                                1);
                return date.atTime(Objects.requireNonNullElse(
                                parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT))
                        .atZone(Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), ZoneOffset.UTC))
                        .toInstant();
            } catch (DateTimeException e) {
                return null;
            }
        };
    }
}
