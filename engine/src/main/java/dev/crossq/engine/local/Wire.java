package dev.crossq.engine.local;

import dev.crossq.ccs.schema.IpAddresses;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.Base64;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/**
 * How a type's values cross between Java and DuckDB. The driver's fast vectors carry only flat types, so times cross as
 * numbers and nested values as JSON.
 *
 * @param encoding SQL that turns a value, written as a NUL, into the carrier
 * @param decoding the reverse
 */
record Wire(
        Carrier carrier,
        String encoding,
        String decoding,
        UnaryOperator<Object> sender,
        UnaryOperator<Object> receiver) {
    /** Named as DuckDB names them. */
    enum Carrier {
        BOOLEAN,
        BIGINT,
        UBIGINT,
        HUGEINT,
        UHUGEINT,
        FLOAT,
        DOUBLE,
        VARCHAR
    }

    private static final String VALUE = "\0";
    private static final long MICROS = 1_000_000;
    private static final BigInteger NANOS = BigInteger.valueOf(1_000_000_000);

    static Wire of(Type type) {
        if (type instanceof Type.Decimal) {
            return new Wire(
                    Carrier.VARCHAR,
                    "CAST(\0 AS VARCHAR)",
                    SqlText.cast(VALUE, type),
                    value -> ((BigDecimal) value).toPlainString(),
                    text -> new BigDecimal((String) text));
        } else if (type instanceof Type.Document document) {
            return new Wire(
                    Carrier.VARCHAR, VALUE, VALUE, Documents::text, text -> Documents.parse((String) text, document));
        } else if (!(type instanceof Scalar)) {
            NestedWire nested = NestedWire.of(type, 0);
            return new Wire(
                    Carrier.VARCHAR,
                    "CAST(to_json(" + nested.encode(VALUE) + ") AS VARCHAR)",
                    nested.decode("CAST(CAST(\0 AS JSON) AS " + nested.shape() + ")"),
                    value -> Documents.text(nested.send(value)),
                    text -> nested.receive(Objects.requireNonNull(Documents.plain((String) text))));
        }
        return switch ((Scalar) type) {
            case BOOLEAN -> direct(Carrier.BOOLEAN);
            case NULL, BYTE, SHORT, INTEGER, LONG -> direct(Carrier.BIGINT);
            case UNSIGNED_LONG -> direct(Carrier.UBIGINT);
            case FLOAT -> direct(Carrier.FLOAT);
            case DOUBLE -> direct(Carrier.DOUBLE);
            case KEYWORD, TEXT -> direct(Carrier.VARCHAR);
            case DATE ->
                new Wire(
                        Carrier.BIGINT,
                        "(\0 - DATE '1970-01-01')",
                        "(DATE '1970-01-01' + CAST(\0 AS INTEGER))",
                        date -> ((LocalDate) date).toEpochDay(),
                        days -> LocalDate.ofEpochDay((Long) days));
            case TIME ->
                new Wire(
                        Carrier.BIGINT,
                        "epoch_us(\0)",
                        "(TIME '00:00:00' + to_microseconds(\0))",
                        time -> ((LocalTime) time).toNanoOfDay() / 1000,
                        micros -> LocalTime.MIDNIGHT.plusNanos((Long) micros * 1000));
            case TIMESTAMP ->
                new Wire(
                        Carrier.BIGINT,
                        "epoch_us(\0)",
                        "make_timestamp(\0)",
                        instant -> micros((Instant) instant),
                        micros -> Instant.ofEpochSecond(
                                Math.floorDiv((Long) micros, MICROS), Math.floorMod((Long) micros, MICROS) * 1000));
            case TIMESTAMP_NANOS ->
                new Wire(
                        Carrier.HUGEINT,
                        VALUE,
                        VALUE,
                        instant -> nanos((Instant) instant),
                        nanos -> ofNanos((BigInteger) nanos));
            case IP ->
                new Wire(
                        Carrier.UHUGEINT,
                        VALUE,
                        VALUE,
                        text -> IpAddresses.toNumber((String) text),
                        number -> IpAddresses.fromNumber((BigInteger) number));
            case BINARY ->
                new Wire(
                        Carrier.VARCHAR,
                        "to_base64(\0)",
                        "from_base64(\0)",
                        bytes -> Base64.getEncoder().encodeToString((byte[]) bytes),
                        text -> Base64.getDecoder().decode((String) text));
        };
    }

    private static Wire direct(Carrier carrier) {
        return new Wire(carrier, VALUE, VALUE, UnaryOperator.identity(), UnaryOperator.identity());
    }

    private static long micros(Instant instant) {
        try {
            return Math.addExact(
                    Math.multiplyExact(instant.getEpochSecond(), MICROS), instant.getLong(ChronoField.MICRO_OF_SECOND));
        } catch (ArithmeticException e) {
            throw QueryException.invalid("the time " + instant + " is out of range");
        }
    }

    private static BigInteger nanos(Instant instant) {
        return BigInteger.valueOf(instant.getEpochSecond())
                .multiply(NANOS)
                .add(BigInteger.valueOf(instant.getLong(ChronoField.NANO_OF_SECOND)));
    }

    private static Instant ofNanos(BigInteger nanos) {
        if (nanos.bitLength() < Long.SIZE) {
            return Instant.EPOCH.plusNanos(nanos.longValue());
        }
        BigInteger[] parts = nanos.divideAndRemainder(NANOS);
        return Instant.ofEpochSecond(parts[0].longValue(), parts[1].longValue());
    }

    String encode(String sql) {
        return encoding.replace(VALUE, sql);
    }

    String decode(String sql) {
        return decoding.replace(VALUE, sql);
    }

    Object send(Object value) {
        return sender.apply(value);
    }

    DuckDBColumnType columnType() {
        return DuckDBColumnType.valueOf(carrier.name());
    }

    @Nullable
    Object read(DuckDBReadableVector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        return receiver.apply(
                switch (carrier) {
                    case BOOLEAN -> vector.getBoolean(row);
                    case BIGINT -> vector.getLong(row);
                    case UBIGINT -> vector.getUint64(row);
                    case HUGEINT -> vector.getHugeInt(row);
                    case UHUGEINT -> vector.getUHugeInt(row);
                    case FLOAT -> vector.getFloat(row);
                    case DOUBLE -> vector.getDouble(row);
                    case VARCHAR -> vector.getString(row);
                });
    }

    /** Fills a vector's first {@code count} rows. */
    void write(DuckDBWritableVector vector, int count, IntFunction<@Nullable Object> values) {
        @Nullable String[] strings = new String[carrier == Carrier.VARCHAR ? count : 0];
        for (int row = 0; row < count; row++) {
            Object value = values.apply(row);
            if (value == null) {
                if (carrier != Carrier.VARCHAR) {
                    vector.setNull(row);
                }
                continue;
            }
            Object sent = sender.apply(value);
            switch (carrier) {
                case BOOLEAN -> vector.setBoolean(row, (Boolean) sent);
                case BIGINT -> vector.setLong(row, ((Number) sent).longValue());
                case UBIGINT -> vector.setUint64(row, (BigInteger) sent);
                case HUGEINT -> vector.setHugeInt(row, (BigInteger) sent);
                case UHUGEINT -> vector.setUHugeInt(row, (BigInteger) sent);
                case FLOAT -> vector.setFloat(row, ((Number) sent).floatValue());
                case DOUBLE -> vector.setDouble(row, ((Number) sent).doubleValue());
                case VARCHAR -> strings[row] = (String) sent;
            }
        }
        if (carrier == Carrier.VARCHAR) {
            vector.setStrings(0, strings);
        }
    }
}
