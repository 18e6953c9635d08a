package dev.crossq.engine.type;

import org.jspecify.annotations.Nullable;

/** The types with no parameters, each with the Java class of its values. */
public enum Scalar implements Type {
    /** The type of a bare NULL. */
    NULL("undefined"),
    /** Boolean. */
    BOOLEAN("boolean"),
    /** Long, as are the next three. */
    BYTE("byte"),
    SHORT("short"),
    INTEGER("integer"),
    LONG("long"),
    /** BigInteger. */
    UNSIGNED_LONG("unsigned_long"),
    /** Float. */
    FLOAT("float"),
    /** Double. */
    DOUBLE("double"),
    /** String, as is the next. */
    KEYWORD("keyword"),
    TEXT("text"),
    /** LocalDate. */
    DATE("date"),
    /** LocalTime. */
    TIME("time"),
    /** Instant, to the microsecond. */
    TIMESTAMP("timestamp"),
    /** Instant, to the nanosecond. */
    TIMESTAMP_NANOS("timestamp"),
    /** String in canonical form. */
    IP("ip"),
    /** byte[]. */
    BINARY("binary");

    private final String typeName;

    Scalar(String typeName) {
        this.typeName = typeName;
    }

    /** The type of a value of plain JSON. What has no scalar type is taken as its text. */
    public static Scalar ofJson(@Nullable Object plain) {
        if (plain == null || plain instanceof Boolean) {
            return plain == null ? NULL : BOOLEAN;
        }
        return plain instanceof Long ? LONG : plain instanceof Double ? DOUBLE : KEYWORD;
    }

    @Override
    public String typeName() {
        return typeName;
    }

    @Override
    public boolean isIntegral() {
        return this == BYTE || this == SHORT || this == INTEGER || this == LONG || this == UNSIGNED_LONG;
    }

    @Override
    public boolean isNumeric() {
        return isIntegral() || this == FLOAT || this == DOUBLE;
    }

    @Override
    public boolean isString() {
        return this == KEYWORD || this == TEXT;
    }

    @Override
    public boolean isTimestamp() {
        return this == TIMESTAMP || this == TIMESTAMP_NANOS;
    }

    @Override
    public boolean isTemporal() {
        return isTimestamp() || this == DATE || this == TIME;
    }
}
