package dev.crossq.engine.file;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.UniqueNames;
import dev.crossq.engine.local.Multi;
import dev.crossq.engine.local.PlanWriter;
import dev.crossq.engine.local.SqlText;
import dev.crossq.engine.local.Workspace;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes rows as a Parquet file, in types that other tools know and that read back as the same. */
public final class ParquetExport {
    private static final String BARE_FLAGS = "__single";

    private final Workspace workspace;
    private final List<String> names;
    private final List<Type> types;
    private final Path file;

    public ParquetExport(Workspace workspace, List<String> names, List<Type> types, Path file) {
        if (names.isEmpty()) {
            throw QueryException.invalid("a Parquet file needs a column, and this result has none");
        }
        this.workspace = workspace;
        this.names = names;
        this.types = types;
        this.file = file.toAbsolutePath();
    }

    /** Writes rows that Java holds, and counts them. */
    public long write(Rows rows) {
        // An address is text in Java and in the file, and need not be a number in between.
        List<Column> columns = types.stream()
                .map(type -> Column.of("value", type == Scalar.IP ? Scalar.KEYWORD : type))
                .toList();
        return write(workspace.store(columns, rows), columns);
    }

    /** Writes the rows of a plan whose leaves are all local, and counts them. */
    public long write(Plan plan, List<Column> columns) {
        workspace.execute(plan, columns, this::copy);
        return ParquetSchema.rowCounts(List.of(new LocalFiles.File(file.toString(), file)), workspace)
                .get(0);
    }

    private String copy(PlanWriter.Select select) {
        UniqueNames unique = new UniqueNames(names, String.CASE_INSENSITIVE_ORDER);
        List<String> stored = names.stream()
                .map(name -> unique.take(name.isEmpty() ? "column" : name.replace('\0', ' ')))
                .toList();
        ExportNote note = new ExportNote();
        List<String> values = new ArrayList<>();
        List<String> flags = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            Type type = select.types().get(i);
            String bare = select.multi().get(i) ? unique.take(stored.get(i) + BARE_FLAGS) : null;
            values.add((bare == null ? value("x" + i, type, 0) : value(Multi.items("x" + i), new Type.Array(type), 0))
                    + " AS " + SqlText.identifier(stored.get(i)));
            if (bare != null) {
                flags.add(Multi.isBare("x" + i) + " AS " + SqlText.identifier(bare));
            }
            note.add(stored.get(i), names.get(i), types.get(i), bare);
        }
        values.addAll(flags);
        return "COPY (SELECT " + String.join(", ", values) + " FROM (" + select.sql() + ")) TO "
                + SqlText.quote(file.toString()) + " (FORMAT parquet, USE_TMP_FILE false, KV_METADATA {"
                + SqlText.quote(ExportNote.KEY) + ": encode(" + SqlText.quote(note.text()) + ")})";
    }

    private String value(String sql, Type type, int depth) {
        String item = "e" + depth;
        if (type instanceof Type.Array array) {
            return SqlText.eachElement(sql, item, value(item, array.element(), depth + 1));
        } else if (type instanceof Type.Dictionary map) {
            return SqlText.eachEntry(
                    sql,
                    item,
                    value(item + ".key", map.key(), depth + 1),
                    value(item + ".value", map.value(), depth + 1));
        } else if (type instanceof Type.Struct struct) {
            return SqlText.eachMember(sql, struct, (member, value) -> value(value, member.type(), depth + 1));
        } else if (!(type instanceof Scalar scalar)) {
            return type instanceof Type.Document ? "CAST(" + sql + " AS JSON)" : sql;
        } else {
            return switch (scalar) {
                case NULL -> depth == 0 ? "NULL" : sql;
                case BYTE -> "CAST(" + sql + " AS TINYINT)";
                case SHORT -> "CAST(" + sql + " AS SMALLINT)";
                case INTEGER -> "CAST(" + sql + " AS INTEGER)";
                case TIMESTAMP -> "make_timestamptz(epoch_us(" + sql + "))";
                case TIMESTAMP_NANOS ->
                    "CAST(make_timestamp_ns(coalesce(TRY_CAST(" + sql + " AS BIGINT), CASE WHEN " + sql
                            + " IS NOT NULL THEN "
                            + SqlText.error(
                                    "Parquet holds nanoseconds only for the years 1678 to 2261; cast the column with ::timestamp")
                            + " END)) AS TIMESTAMPTZ_NS)";
                case IP -> workspace.convert(sql, type, Scalar.KEYWORD);
                default -> sql;
            };
        }
    }
}
