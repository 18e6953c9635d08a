package dev.crossq.ccs.schema;

/**
 * What a field's values are, and their Java form. A field that holds an array gives a {@code List} of them, as stored
 * but flattened; a missing field, null, and an array with no value give null.
 */
public enum ValueKind {
    /** Boolean. */
    BOOLEAN,
    /** Long, as are the next three. */
    BYTE,
    SHORT,
    INTEGER,
    LONG,
    /** BigInteger. */
    UNSIGNED_LONG,
    /** Float; {@code half_float} too. */
    FLOAT,
    /** Double; {@code scaled_float} too. */
    DOUBLE,
    /** String, as is the next. */
    KEYWORD,
    TEXT,
    /** Instant; LocalDate or LocalTime if {@link FieldMapping#dateParts} says so. */
    DATE,
    /** Instant. */
    DATE_NANOS,
    /** String in canonical form. */
    IP,
    /** byte[]. */
    BINARY,
    /** A Map with the Doubles {@code lat} and {@code lon}. */
    GEO_POINT,
    /** A Map with dotted keys expanded and mapped members in their own form; {@code nested} and flattened ones too. */
    OBJECT,
    /** Any other JSON, as Map, List, String, Boolean, Long, BigInteger and Double. */
    JSON
}
