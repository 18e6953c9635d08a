package dev.crossq.ccs.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.IsoTimes;
import dev.crossq.ccs.schema.DateFormat;
import dev.crossq.ccs.schema.FieldMapping;
import dev.crossq.ccs.schema.Storage;
import dev.crossq.ccs.schema.ValueKind;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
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
 * field, so the patterns here serve the commonest ones, fields that a local twin alone maps, and a query's literals.
 */
public final class DateFormats {
    private static final Instant YEAR_10000 = Instant.ofEpochSecond(253_402_300_800L);

    private interface Format {
        @Nullable
        Instant parse(char[] text, int offset, int length);
    }

    private final List<Format> formats = new ArrayList<>();

    DateFormats(JsonNode parameters) {
        DateFormat format = DateFormat.of(parameters);
        for (String alternative : format.alternatives()) {
            formats.add(format(alternative, format.locale(), ZoneOffset.UTC));
            if (alternative.equals(DateFormat.ISO) && parameters.has(Storage.LONG_YEARS)) {
                formats.add(DateFormats::longYear);
            }
        }
    }

    private static Format format(String alternative, Locale locale, ZoneId zone) {
        return switch (alternative) {
            case DateFormat.ISO -> IsoTimes::strict;
            case DateFormat.EPOCH_MILLIS -> (text, offset, length) -> epoch(text, offset, length, 3);
            case DateFormat.EPOCH_SECOND -> (text, offset, length) -> epoch(text, offset, length, 0);
            default -> pattern(alternative, locale, zone);
        };
    }

    @Nullable
    Instant parse(JsonParser parser) throws IOException {
        char[] text = parser.getTextCharacters();
        for (Format format : formats) {
            Instant instant = format.parse(text, parser.getTextOffset(), parser.getTextLength());
            if (instant != null) {
                return instant;
            }
        }
        return null;
    }

    /**
     * The value that a query's text spells in a field's own format, or null. ISO dates and epoch milliseconds are left
     * to the caller, who reads those for any field. A timestamp with no offset is in {@code zone}.
     */
    public static @Nullable Object literal(String text, FieldMapping field, ZoneId zone) {
        DateFormat format = DateFormat.of(field.parameters());
        ZoneId assumed = field.dateParts() == DateFormat.Parts.BOTH ? zone : ZoneOffset.UTC;
        for (String alternative : format.alternatives()) {
            Instant instant = alternative.equals(DateFormat.ISO) || alternative.equals(DateFormat.EPOCH_MILLIS)
                    ? null
                    : format(alternative, format.locale(), assumed).parse(text.toCharArray(), 0, text.length());
            if (instant != null && instant.isBefore(YEAR_10000)) {
                return value(instant, field);
            }
        }
        return null;
    }

    /** The field's value for the instant that its index holds, or would hold. */
    public static Object value(Instant instant, FieldMapping field) {
        Instant kept = field.kind() == ValueKind.DATE ? instant.truncatedTo(ChronoUnit.MILLIS) : instant;
        return switch (field.dateParts()) {
            case DATE -> LocalDate.ofInstant(kept, ZoneOffset.UTC);
            case TIME -> LocalTime.ofInstant(kept, ZoneOffset.UTC);
            case BOTH -> kept;
        };
    }

    /** The reverse of {@link #value}. */
    public static Instant indexed(Object value) {
        if (value instanceof LocalDate date) {
            return date.atStartOfDay().toInstant(ZoneOffset.UTC);
        }
        return value instanceof LocalTime time ? Instant.EPOCH.plusNanos(time.toNanoOfDay()) : (Instant) value;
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

    private static Format pattern(String pattern, Locale locale, ZoneId zone) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        try {
            builder.appendPattern(pattern);
        } catch (IllegalArgumentException e) {
            throw new ClusterException(
                    ClusterException.Kind.BAD_REQUEST, "cannot read dates in the format " + pattern, e);
        }
        if (pattern.contains("y")) {
            builder.parseDefaulting(ChronoField.ERA, 1);
        }
        DateTimeFormatter formatter = builder.toFormatter(locale).withResolverStyle(ResolverStyle.STRICT);
        return (text, offset, length) -> {
            try {
                return instant(formatter.parse(new String(text, offset, length)), pattern.contains("Y"), zone);
            } catch (DateTimeException e) {
                return null;
            }
        };
    }

    /** What is not told is as at the start of 1970. Null where the fields do not add up, as with no AM or PM. */
    private static @Nullable Instant instant(TemporalAccessor parsed, boolean weeks, ZoneId zone) {
        LocalDate date = parsed.query(TemporalQueries.localDate());
        LocalTime time = parsed.query(TemporalQueries.localTime());

        if ((date == null && weeks) || (time == null && parsed.isSupported(ChronoField.HOUR_OF_AMPM))) {
            return null;
        } else if (date == null) {
            date = LocalDate.of(
                    field(parsed, ChronoField.YEAR, 1970),
                    field(parsed, ChronoField.MONTH_OF_YEAR, 1),
                    field(parsed, ChronoField.DAY_OF_MONTH, 1));
        }
        return date.atTime(Objects.requireNonNullElse(time, LocalTime.MIDNIGHT))
                .atZone(Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), zone))
                .toInstant();
    }

    private static int field(TemporalAccessor parsed, ChronoField field, int otherwise) {
        return parsed.isSupported(field) ? parsed.get(field) : otherwise;
    }
}
