package dev.crossq.engine.file;

import dev.crossq.engine.local.SqlText;
import dev.crossq.engine.local.Workspace;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.time.ZoneId;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** SQL that turns what Parquet stores into the engine's types. */
final class ParquetValues {
    private final Workspace workspace;
    private final ZoneId zone;

    ParquetValues(Workspace workspace, ZoneId zone) {
        this.workspace = workspace;
        this.zone = zone;
    }

    /** The value of {@code sql} as {@code to}, which is the stored type's own, a wider one, or text. */
    String read(String sql, StoredType from, Type to) {
        return read(sql, from, to, 0);
    }

    private String read(String sql, StoredType from, Type to, int depth) {
        String item = "e" + depth;
        if (from.type() == Scalar.NULL) {
            return SqlText.cast("NULL", to);
        } else if (from.type() instanceof Type.Array && to instanceof Type.Array array) {
            return SqlText.eachElement(sql, item, read(item, from.parts().get(0), array.element(), depth + 1));
        } else if (from.type() instanceof Type.Dictionary && to instanceof Type.Dictionary map) {
            return SqlText.eachEntry(
                    sql,
                    item,
                    read(item + ".key", from.parts().get(0), map.key(), depth + 1),
                    read(item + ".value", from.parts().get(1), map.value(), depth + 1));
        } else if (from.type() instanceof Type.Struct && to instanceof Type.Struct struct) {
            return struct(sql, from, struct, depth);
        } else if (to == Scalar.IP
                || (to.isString() && !from.type().isString())
                || (to instanceof Type.Document && !from.parts().isEmpty())
                || (from.type() == Scalar.DATE && to.isTimestamp())) {
            return workspace.convert(read(sql, from, from.type(), depth), from.type(), to);
        }
        if (from.type() == Scalar.TIMESTAMP && to == Scalar.TIMESTAMP_NANOS) {
            return SqlText.nanosOf(read(sql, from, from.type(), depth));
        } else if (from.type() == Scalar.FLOAT && to == Scalar.DOUBLE) {
            return SqlText.cast(SqlText.cast(sql, Scalar.KEYWORD), to); // So that 0.1 stays 0.1.
        }
        String nanos = SqlText.cast("epoch_ns(" + sql + ")", Scalar.TIMESTAMP_NANOS);
        String value = switch (from.kind()) {
            case "TIMESTAMP_NS" -> workspace.fromWallClock(nanos, from.type(), zone);
            case "TIMESTAMPTZ_NS" -> nanos;
            case "TIMESTAMP", "TIMESTAMP_MS", "TIMESTAMP_S" -> workspace.fromWallClock(sql, from.type(), zone);
            case "TIMESTAMP WITH TIME ZONE" ->
                SqlText.cast(sql, from.type()); // Unlike epoch_us, this lets filters skip row groups.
            case "VARIANT" -> "CAST(" + sql + " AS JSON)";
            default -> sql;
        };
        if (from.kind().equals(SqlText.type(to)) || (!value.equals(sql) && from.type() == to)) {
            return value;
        }
        // Of several filters, DuckDB moves into the scan only those that it knows cannot fail.
        return (from.type().isIntegral() && to.isIntegral() ? "TRY_" : "") + SqlText.cast(value, to);
    }

    private String struct(String sql, StoredType from, Type.Struct to, int depth) {
        Map<String, StoredType> stored =
                from.parts().stream().collect(Collectors.toMap(StoredType::label, part -> part));
        return SqlText.eachMember(
                sql,
                to,
                (member, value) -> stored.containsKey(member.name())
                        ? read(value, Objects.requireNonNull(stored.get(member.name())), member.type(), depth + 1)
                        : SqlText.cast("NULL", member.type()));
    }
}
