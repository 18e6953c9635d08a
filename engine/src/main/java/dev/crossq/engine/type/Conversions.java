package dev.crossq.engine.type;

import dev.crossq.ccs.IsoTimes;
import dev.crossq.ccs.schema.IpAddresses;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts values from one type to another, in a statement's time zone and at its fixed "now". */
public final class Conversions {
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?(\\d{1,400}(\\.\\d{0,400})?|\\.\\d{1,400})([eE][+-]?\\d{1,3})?");
    private static final Pattern EPOCH_MILLIS = Pattern.compile("\\d{11,14}");

    private final ZoneId zone;
    private final Instant now;
    private final ValueText text;

    public Conversions(ZoneId zone, Instant now) {
        this.zone = zone.normalized();
        this.now = now.truncatedTo(ChronoUnit.MICROS);
        this.text = ValueText.plain(zone);
    }

    public ZoneId zone() {
        return zone;
    }

    public Instant now() {
        return now;
    }

    /** Whether a cast between the types can ever succeed. */
    public static boolean exists(Type from, Type to) {
        if (Types.sameValues(from, to) || to.isString() || to instanceof Type.Document) {
            return true;
        } else if (from instanceof Type.Array a && to instanceof Type.Array b) {
            return exists(a.element(), b.element());
        } else if (from.isString() || from instanceof Type.Document) {
            return to instanceof Scalar || to instanceof Type.Decimal;
        }
        boolean fromNumber = from.isNumeric() || from == Scalar.BOOLEAN;
        return (fromNumber && (to.isNumeric() || to == Scalar.BOOLEAN))
                || (from.isTemporal() && to.isTemporal())
                || (from.isIntegral() && to.isTimestamp())
                || (from.isTimestamp() && to == Scalar.LONG);
    }

    public static boolean neverFails(Type from, Type to) {
        return Types.sameValues(from, to)
                || to.isString()
                || (from.isNumeric() && (Types.isFloating(to) || to == Scalar.BOOLEAN))
                || (from == Scalar.BOOLEAN && to.isIntegral())
                || (from.isTemporal() && to.isTemporal());
    }

    /** The value in the Java form of {@code to}, or null if it has none. Fractions are cut off towards zero. */
    public @Nullable Object convert(Object value, Type to) {
        if (to.isString()) {
            return text.text(value);
        } else if (to instanceof Type.Document) {
            return value;
        } else if (to instanceof Type.Array array) {
            return value instanceof List<?> elements
                    ? elements.stream()
                            .map(element -> element == null ? null : convert(element, array.element()))
                            .toList()
                    : null;
        } else if (to.isNumeric()) {
            return toNumber(value, to);
        } else if (to.isTemporal()) {
            return toTemporal(value, to);
        } else if (to == Scalar.BOOLEAN) {
            return toBoolean(value);
        }
        if (!(value instanceof String string)) {
            return to == Scalar.BINARY && value instanceof byte[] ? value : null;
        }
        try {
            return to == Scalar.IP
                    ? IpAddresses.canonical(string.strip())
                    : Base64.getDecoder().decode(string);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    /** Why {@link #convert} gave null. */
    public String failure(Object value, Type to) {
        String shown = text.text(value);
        return "cannot convert '" + (shown.length() > 80 ? shown.substring(0, 80) + "…" : shown) + "' to "
                + to.typeName();
    }

    /** The number that a value spells or is, or null. A Float or Double counts as its shortest decimal form. */
    public static @Nullable BigDecimal decimal(Object value) {
        if (value instanceof BigDecimal number) {
            return number;
        } else if (value instanceof Long number) {
            return BigDecimal.valueOf(number);
        } else if (value instanceof Boolean truth) {
            return truth ? BigDecimal.ONE : BigDecimal.ZERO;
        } else if (value instanceof Instant instant) {
            return BigDecimal.valueOf(instant.toEpochMilli());
        } else if (value instanceof String || value instanceof Number) {
            String digits = value.toString().strip();
            return NUMBER.matcher(digits).matches() ? new BigDecimal(digits) : null;
        }
        return null;
    }

    private static @Nullable Object toNumber(Object value, Type to) {
        if (Types.isFloating(to)) {
            Number number = value instanceof Number given ? given : decimal(value);
            if (number == null) {
                return null;
            }
            return to == Scalar.FLOAT ? (Object) number.floatValue() : (Object) number.doubleValue();
        }
        BigDecimal number = decimal(value);
        if (number == null) {
            return null;
        } else if (to instanceof Type.Decimal decimal) {
            BigDecimal scaled = number.setScale(decimal.scale(), RoundingMode.HALF_UP);
            return scaled.precision() <= decimal.precision() ? scaled : null;
        }
        // Past 2^53 a double's shortest digits end in zeros that its value does not have.
        BigInteger whole = (value instanceof Double || value instanceof Float
                        ? new BigDecimal(((Number) value).doubleValue())
                        : number)
                .toBigInteger();
        if (whole.compareTo(Types.minimum(to)) < 0 || whole.compareTo(Types.maximum(to)) > 0) {
            return null;
        }
        return to == Scalar.UNSIGNED_LONG ? whole : (Object) whole.longValue();
    }

    private static @Nullable Object toBoolean(Object value) {
        if (value instanceof Number number) {
            return number.doubleValue() != 0;
        }
        return switch (value.toString().strip().toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> null;
        };
    }

    private @Nullable Object toTemporal(Object value, Type to) {
        Instant instant = toInstant(value, to);
        if (instant == null) {
            return null;
        } else if (to == Scalar.DATE) {
            return LocalDate.ofInstant(instant, zone);
        } else if (to == Scalar.TIME) {
            return LocalTime.ofInstant(instant, zone).truncatedTo(ChronoUnit.MICROS);
        }
        return to == Scalar.TIMESTAMP ? instant.truncatedTo(ChronoUnit.MICROS) : instant;
    }

    private @Nullable Instant toInstant(Object value, Type to) {
        if (value instanceof Instant instant) {
            return instant;
        } else if (value instanceof LocalDate date) {
            return date.atStartOfDay(zone).toInstant();
        } else if (value instanceof LocalTime time) {
            return at(new IsoTimes.Parts(null, time, null));
        } else if (value instanceof Long millis) {
            return Math.abs((double) millis) < 9e15 ? Instant.ofEpochMilli(millis) : null;
        } else if (!(value instanceof String)) {
            return null;
        }
        IsoTimes.Parts parts = IsoTimes.lenient((String) value);
        if (parts == null) {
            return EPOCH_MILLIS.matcher((String) value).matches()
                    ? Instant.ofEpochMilli(Long.parseLong((String) value))
                    : null;
        }
        return parts.date() == null && to != Scalar.TIME ? null : at(parts);
    }

    private Instant at(IsoTimes.Parts parts) {
        return ZonedDateTime.of(
                        Objects.requireNonNullElseGet(parts.date(), () -> LocalDate.ofInstant(now, zone)),
                        Objects.requireNonNullElse(parts.time(), LocalTime.MIDNIGHT),
                        Objects.requireNonNullElse(parts.offset(), zone))
                .toInstant();
    }
}
