package dev.crossq.engine.local;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Types and constants as DuckDB spells them. Text reaches SQL only through {@link #quote}. */
public final class SqlText {
    private SqlText() {}

    public static String quote(String text) {
        String quoted = "'" + text.replace("'", "''") + "'";
        return text.indexOf('\0') < 0 ? quoted : "(" + quoted.replace("\0", "' || chr(0) || '") + ")";
    }

    public static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    static String name(Column column) {
        return "c" + column.id();
    }

    /** The DuckDB type that holds a type's values. */
    public static String type(Type type) {
        if (type instanceof Type.Decimal decimal) {
            return "DECIMAL(" + decimal.precision() + ", " + decimal.scale() + ")";
        } else if (type instanceof Type.Array array) {
            return type(array.element()) + "[]";
        } else if (type instanceof Type.Struct struct) {
            return struct.members().stream()
                    .map(member -> identifier(member.name()) + " " + type(member.type()))
                    .collect(Collectors.joining(", ", "STRUCT(", ")"));
        } else if (type instanceof Type.Dictionary map) {
            return "MAP(" + type(map.key()) + ", " + type(map.value()) + ")";
        } else if (type instanceof Type.Document) {
            return "VARCHAR";
        }
        return switch ((Scalar) type) {
            case BOOLEAN -> "BOOLEAN";
            case NULL, BYTE, SHORT, INTEGER, LONG -> "BIGINT";
            case UNSIGNED_LONG -> "UBIGINT";
            case FLOAT -> "FLOAT";
            case DOUBLE -> "DOUBLE";
            case KEYWORD, TEXT -> "VARCHAR";
            case DATE -> "DATE";
            case TIME -> "TIME";
            case TIMESTAMP -> "TIMESTAMP";
            case TIMESTAMP_NANOS -> "TIMESTAMP_NS";
            case IP -> "UHUGEINT";
            case BINARY -> "BLOB";
        };
    }

    static String cast(String sql, Type type) {
        return "CAST(" + sql + " AS " + type(type) + ")";
    }

    static String literal(@Nullable Object value, Type type) {
        if (value == null) {
            return cast("NULL", type);
        } else if (type.isString()) {
            return quote((String) value);
        }
        Wire wire = Wire.of(type);
        return "(" + wire.decode("CAST(" + quote(wire.send(value).toString()) + " AS " + wire.carrier() + ")") + ")";
    }
}
