package dev.crossq.engine.file;

import dev.crossq.engine.local.SqlText;
import dev.crossq.engine.local.Workspace;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.type.Scalar;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a Parquet file's footer says about its columns.
 *
 * @param names every top-level column, named as in the file
 * @param columns those that are shown
 */
record ParquetSchema(List<String> names, List<ParquetColumn> columns) {
    /**
     * For a column that DuckDB takes for a timestamp with no zone, whether it is in UTC all the same; null for others. The
     * format says so of INT96, and of TIMESTAMP_MILLIS and TIMESTAMP_MICROS with no newer annotation beside them.
     */
    private static final String IS_INSTANT =
            "CASE WHEN duckdb_type IN ('TIMESTAMP', 'TIMESTAMP_MS', 'TIMESTAMP_S', 'TIMESTAMP_NS') THEN logical_type IS NULL END";

    /** The files as runs of neighbours that have one schema. */
    static List<Part> parts(List<SourceFile> files, Workspace workspace, ZoneId zone) {
        Map<String, List<@Nullable Object[]>> nodes = byFile(workspace.query(
                "SELECT file_name, name, " + IS_INSTANT
                        + ", duckdb_type, CAST(coalesce(num_children, 0) AS BIGINT) FROM parquet_schema(" + paths(files)
                        + ") ORDER BY file_name, column_id",
                List.of(Scalar.KEYWORD, Scalar.KEYWORD, Scalar.BOOLEAN, Scalar.KEYWORD, Scalar.LONG)));
        Map<String, List<@Nullable Object[]>> notes = byFile(workspace.query(
                "SELECT file_name, try(decode(value)) FROM parquet_kv_metadata(" + paths(files) + ") WHERE key = "
                        + SqlText.quote(ExportNote.KEY),
                List.of(Scalar.KEYWORD, Scalar.KEYWORD)));
        ParquetValues values = new ParquetValues(workspace, zone);
        List<Part> parts = new ArrayList<>();
        ParquetSchema current = null;
        int start = 0;
        for (int i = 0; i < files.size(); i++) {
            String path = files.get(i).footer().toString();
            ParquetSchema schema = of(
                    Objects.requireNonNull(nodes.get(path)),
                    notes.containsKey(path)
                            ? (String) Objects.requireNonNull(notes.get(path)).get(0)[1]
                            : null);
            if (current != null && !current.equals(schema)) {
                parts.add(new ParquetPart(files.subList(start, i), current, workspace, values));
                start = i;
            }
            current = schema;
        }
        parts.add(new ParquetPart(
                files.subList(start, files.size()), Objects.requireNonNull(current), workspace, values));
        return parts;
    }

    private static Map<String, List<@Nullable Object[]>> byFile(Rows rows) {
        Map<String, List<@Nullable Object[]>> byFile = new HashMap<>();
        rows.toList()
                .forEach(row -> byFile.computeIfAbsent(String.valueOf(row[0]), unused -> new ArrayList<>())
                        .add(row));
        return byFile;
    }

    /** The nodes are the schema's tree, depth first, beginning with its root. */
    private static ParquetSchema of(List<@Nullable Object[]> nodes, @Nullable String note) {
        List<ParquetColumn> columns = new ArrayList<>();
        int at = 1;
        while (at < nodes.size()) {
            @Nullable Object[] top = nodes.get(at);
            Deque<Boolean> instants = new ArrayDeque<>();
            for (long open = 1; open > 0; at++) {
                if (nodes.get(at)[2] instanceof Boolean instant) {
                    instants.add(instant);
                }
                open += (Long) Objects.requireNonNull(nodes.get(at)[4]) - 1;
            }
            StoredType stored = StoredType.parse(String.valueOf(top[3]), instants);
            columns.add(new ParquetColumn(String.valueOf(top[1]), stored.type(), columns.size(), stored, -1));
        }
        return new ParquetSchema(
                columns.stream().map(ParquetColumn::name).toList(),
                note == null ? columns : ExportNote.apply(note, columns));
    }

    static List<Long> rowCounts(List<SourceFile> files, Workspace workspace) {
        Map<String, List<@Nullable Object[]>> counts = byFile(workspace.query(
                "SELECT file_name, CAST(num_rows AS BIGINT) FROM parquet_file_metadata(" + paths(files) + ")",
                List.of(Scalar.KEYWORD, Scalar.LONG)));
        return files.stream()
                .map(file -> (Long) Objects.requireNonNull(
                        Objects.requireNonNull(counts.get(file.footer().toString()))
                                .get(0)[1]))
                .toList();
    }

    private static String paths(List<SourceFile> files) {
        return SourceFile.sqlList(files.stream().map(SourceFile::footer).toList());
    }
}
