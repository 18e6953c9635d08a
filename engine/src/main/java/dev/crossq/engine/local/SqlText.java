package dev.crossq.engine.local;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Types and constants as DuckDB spells them. Text reaches SQL only through {@link #quote}. */
public final class SqlText {
    private SqlText() {}

    public static String quote(String text) {
        String quoted = "'" + text.replace("'", "''") + "'";
        return text.indexOf('\0') < 0 ? quoted : "(" + quoted.replace("\0", "' || chr(0) || '") + ")";
    }

    /** SQL that fails the statement with a message for the user. */
    public static String error(String message) {
        return "error(" + quote(LocalErrors.OURS + message) + ")";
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
            // Nanoseconds since 1970, as DuckDB's TIMESTAMP_NS holds only the years 1677 to 2262.
            case TIMESTAMP_NANOS -> "HUGEINT";
            case IP -> "UHUGEINT";
            case BINARY -> "BLOB";
        };
    }

    /** A list with {@code body}, which speaks of {@code item}, in place of each element. */
    public static String eachElement(String list, String item, String body) {
        return body.equals(item) ? list : "list_transform(" + list + ", lambda " + item + ": " + body + ")";
    }

    /** A map with a new key and value, which speak of {@code item}, for each entry. */
    public static String eachEntry(String map, String item, String key, String value) {
        return "map_from_entries("
                + eachElement("map_entries(" + map + ")", item, "{'key': " + key + ", 'value': " + value + "}") + ")";
    }

    /** A struct of this type, each of whose members is made from SQL for its namesake in {@code struct}. */
    public static String eachMember(String struct, Type.Struct type, BiFunction<Type.Member, String, String> value) {
        return type.members().stream()
                .map(member -> identifier(member.name()) + " := "
                        + value.apply(member, "struct_extract(" + struct + ", " + quote(member.name()) + ")"))
                .collect(Collectors.joining(", ", "CASE WHEN " + struct + " IS NOT NULL THEN struct_pack(", ") END"));
    }

    /** A DuckDB timestamp, to the microsecond, as a {@link Scalar#TIMESTAMP_NANOS}. */
    public static String nanosOf(String timestamp) {
        return "(CAST(epoch_us(" + timestamp + ") AS HUGEINT) * 1000)";
    }

    public static String cast(String sql, Type type) {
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
