package dev.crossq.engine.file;

import dev.crossq.engine.UniqueNames;
import dev.crossq.engine.local.Multi;
import dev.crossq.engine.local.SqlText;
import dev.crossq.engine.local.Workspace;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Table;
import dev.crossq.engine.source.LocalTable;
import dev.crossq.engine.type.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Parquet files with one schema, which DuckDB scans by itself. */
final class ParquetPart implements Part {
    private static final String PATH = "crossq_file_path";

    private final List<SourceFile> files;
    private final ParquetSchema schema;
    private final Map<String, ParquetColumn> columns = new LinkedHashMap<>();
    private final Map<String, Table.Field> fields = new LinkedHashMap<>();
    private final Workspace workspace;
    private final ParquetValues values;

    ParquetPart(List<SourceFile> files, ParquetSchema schema, Workspace workspace, ParquetValues values) {
        this.files = files;
        this.schema = schema;
        this.workspace = workspace;
        this.values = values;
        UniqueNames names = new UniqueNames(
                schema.columns().stream().map(ParquetColumn::name).toList());
        schema.columns().forEach(column -> columns.put(names.take(column.name()), column));
        columns.forEach((name, column) -> fields.put(name, new Table.Field(column.type(), null)));
    }

    @Override
    public List<SourceFile> files() {
        return files;
    }

    @Override
    public Map<String, Table.Field> fields() {
        return fields;
    }

    @Override
    public Part only(Predicate<SourceFile> wanted) {
        return new ParquetPart(files.stream().filter(wanted).toList(), schema, workspace, values);
    }

    @Override
    public Scan read(List<Column> wanted, long rowLimit) {
        List<String> storedNames = schema.names();
        Set<String> needed = new HashSet<>();
        List<String> sql = new ArrayList<>();
        Set<Column> arrays = new HashSet<>();
        for (Column column : wanted) {
            ParquetColumn found = Objects.requireNonNull(columns.get(column.name()));
            needed.add(storedNames.get(found.position()));
            if (found.bareFlags() < 0) {
                sql.add(values.read("p" + found.position(), found.stored(), column.type()));
            } else {
                needed.add(storedNames.get(found.bareFlags()));
                sql.add(Multi.ofList(
                        values.read("p" + found.position(), found.stored(), new Type.Array(column.type())),
                        "p" + found.bareFlags()));
                arrays.add(column);
            }
        }
        List<SourceFile> used = rowLimit == Plan.Limit.ALL || files.size() == 1 ? files : filesWithFirst(rowLimit);
        List<Path> paths = SourceFile.fetchAll(used, workspace.activity(), file -> file.need(needed, rowLimit));
        // Columns go by position: DuckDB folds the case of names, and a file's columns would hide its own.
        String from = "read_parquet(" + SourceFile.sqlList(paths) + ", hive_partitioning = false, filename = '" + PATH
                + "') AS parquet("
                + IntStream.range(0, storedNames.size()).mapToObj(i -> "p" + i).collect(Collectors.joining(", ")) + ")";
        // DuckDB can fail on a filter on file_index, and skips whole files for one on the path.
        String position = paths.stream()
                .map(path -> SqlText.quote(path.toString()))
                .collect(Collectors.joining(", ", "(list_position([", "], " + PATH + ") - 1)"));
        return new Scan(new LocalTable.Reading(from, sql, List.of("file_index", "file_row_number"), arrays), position);
    }

    private List<SourceFile> filesWithFirst(long rows) {
        List<Long> counts = ParquetSchema.rowCounts(files, workspace);
        int used = 1;
        for (long sum = counts.get(0); sum < rows && used < files.size(); used++) {
            sum += counts.get(used);
        }
        return files.subList(0, used);
    }

    @Override
    public long rowsLeft(long rowLimit) {
        return rowLimit
                - ParquetSchema.rowCounts(files, workspace).stream()
                        .mapToLong(count -> count)
                        .sum();
    }
}
