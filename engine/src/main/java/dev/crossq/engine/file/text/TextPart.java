package dev.crossq.engine.file.text;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.file.Part;
import dev.crossq.engine.file.SourceFile;
import dev.crossq.engine.local.Workspace;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Table;
import dev.crossq.engine.source.LocalTable;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Text files of one format, whose columns get their types from every row of all of them. Large files go to {@link
 * NativeScan}. The others, and those that it finds irregular, are read twice: by {@link Survey}, and by {@link TextRows}.
 */
public final class TextPart implements Part {
    private final List<TextFile> files;
    private final Workspace workspace;
    private final Conversions conversions;
    private final UsedPaths used;
    private final @Nullable NativeScan nativeScan;
    private final Survey survey;
    private final Map<String, Table.Field> fields = new LinkedHashMap<>();

    /** @param named holds the paths of all that may be used, unless it is null */
    public TextPart(List<TextFile> all, @Nullable Set<String> named, Workspace workspace, Conversions conversions) {
        List<TextFile> filled = all.stream().filter(file -> !file.isBlank()).toList();
        this.files = filled.isEmpty() ? all : filled;
        this.workspace = workspace;
        this.conversions = conversions;
        this.used = new UsedPaths(named);
        this.nativeScan = NativeScan.attempt(files, used, workspace, conversions);
        this.survey = nativeScan != null ? nativeScan.survey() : survey();
        survey.columns().forEach((name, column) -> fields.put(name, column.field()));
        survey.warnings().forEach(workspace.activity()::warn);
    }

    /** A doubt about one column may be settled by the others. */
    private Survey survey() {
        Survey ofUsed = new Survey(files, used::touches, conversions);
        boolean doubts = ofUsed.columns().entrySet().stream()
                .anyMatch(column -> used.touches(column.getKey())
                        && column.getValue().field().conflict() != null);
        return doubts && !used.isAll() ? new Survey(files, name -> true, conversions) : ofUsed;
    }

    @Override
    public List<SourceFile> files() {
        return files.stream().map(TextFile::source).toList();
    }

    @Override
    public Map<String, Table.Field> fields() {
        return fields;
    }

    @Override
    public Map<String, Table.Field> members() {
        return nativeScan == null ? Map.of() : nativeScan.members();
    }

    @Override
    public boolean isText() {
        return true;
    }

    private long[] rowCounts() {
        return nativeScan != null ? nativeScan.rowCounts() : survey.rowCounts();
    }

    @Override
    public long rowsLeft(long rowLimit) {
        return rowLimit - Arrays.stream(rowCounts()).sum();
    }

    @Override
    public Scan read(List<Column> wanted, long rowLimit) {
        confirmTypes(wanted.stream()
                .map(Column::name)
                .filter(name -> !used.touches(name))
                .toList());
        wanted.stream()
                .flatMap(column -> Stream.ofNullable(
                        Objects.requireNonNull(survey.column(column.name())).warning()))
                .forEach(workspace.activity()::warn);
        Scan scan = nativeScan == null ? null : nativeScan.read(wanted, rowLimit);
        if (scan != null) {
            return scan;
        }
        List<Column> stored = Stream.concat(wanted.stream(), Stream.of(Column.of("file", Scalar.LONG)))
                .toList();
        LocalTable.Reading all = workspace
                .load(stored, new TextRows(files, survey, rowCounts(), wanted, rowLimit))
                .read(stored, rowLimit);
        String position = all.values().get(wanted.size());
        return new Scan(
                new LocalTable.Reading(
                        all.from(),
                        all.values().subList(0, wanted.size()),
                        List.of(position, all.order().get(0)),
                        all.arrays()),
                position);
    }

    /** Only the first rows have spoken for a column that the statement uses without naming it, as an assertion may. */
    private void confirmTypes(List<String> unnamed) {
        Map<String, TextColumn> sure =
                unnamed.isEmpty() ? Map.of() : new Survey(files, unnamed::contains, conversions).columns();
        for (String name : unnamed) {
            if (!Objects.requireNonNull(sure.get(name)).field().equals(fields.get(name))) {
                throw QueryException.invalid(
                        null,
                        "column '" + name + "' of " + files.get(0).name() + " changes its type after the first rows",
                        "name it in the statement, so that every row counts for its type");
            }
        }
    }
}
