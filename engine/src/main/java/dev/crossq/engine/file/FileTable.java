package dev.crossq.engine.file;

import dev.crossq.ccs.schema.Field;
import dev.crossq.engine.local.Multi;
import dev.crossq.engine.local.Workspace;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.source.LocalTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The files behind a source, one after the other, with their columns matched by name. */
final class FileTable implements LocalTable {
    private final String name;
    private final List<Part> parts;
    private final Partitions partitions;
    private final Workspace workspace;
    private final Map<String, Field> fields = new LinkedHashMap<>();

    FileTable(String name, List<Part> parts, Workspace workspace) {
        this.workspace = workspace;
        this.name = name;
        this.parts = parts;
        this.partitions = new Partitions(
                parts.stream().flatMap(part -> part.files().stream()).toList());
        Map<String, String> firstSeen = new HashMap<>();
        for (Part part : parts) {
            part.fields().forEach((column, field) -> {
                String here =
                        field.type().typeName() + " in " + part.files().get(0).name();
                String first = firstSeen.computeIfAbsent(column, unused -> here);
                fields.merge(column, field, (a, b) -> a.with(b, "field '" + column + "' is " + first + " but " + here));
            });
        }
        partitions.names().forEach(column -> fields.putIfAbsent(column, new Field(partitions.type(column), null)));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<String> fieldNames() {
        return List.copyOf(fields.keySet());
    }

    @Override
    public @Nullable Field field(String path) {
        return readsMember(path) ? parts.get(0).members().get(path) : fields.get(path);
    }

    @Override
    public boolean readsMember(String path) {
        return parts.size() == 1 && parts.get(0).members().containsKey(path);
    }

    @Override
    public boolean keepsSpelling(String path) {
        List<Part> having =
                parts.stream().filter(part -> part.fields().containsKey(path)).toList();
        return !having.isEmpty() && having.stream().allMatch(Part::isText);
    }

    @Override
    public Reading read(List<Column> columns, long rowLimit) {
        return read(parts, columns, rowLimit);
    }

    @Override
    public Reading read(List<Column> columns, Expr condition) {
        List<Column> ofFolders = columns.stream()
                .filter(column -> parts.stream().noneMatch(part -> part.has(column.name())))
                .toList();
        Predicate<SourceFile> wanted = partitions.mayMeet(condition, ofFolders, workspace);
        List<Part> kept = parts.stream()
                .filter(part -> part.files().stream().anyMatch(wanted))
                .map(part -> part.only(wanted))
                .toList();
        return kept.isEmpty() ? read(parts, columns, 0) : read(kept, columns, Plan.Limit.ALL);
    }

    private Reading read(List<Part> chosen, List<Column> columns, long rowLimit) {
        List<Reading> readings = new ArrayList<>();
        long left = rowLimit;
        for (Part part : chosen) {
            readings.add(read(part, columns, left));
            left = left == Plan.Limit.ALL || readings.size() == chosen.size() ? left : part.rowsLeft(left);
            if (left <= 0) {
                break;
            }
        }
        return readings.size() == 1 ? readings.get(0) : union(readings, columns);
    }

    private Reading read(Part part, List<Column> columns, long rowLimit) {
        Part.Scan scan = part.read(
                columns.stream().filter(column -> part.has(column.name())).toList(), rowLimit);
        Reading own = scan.reading();
        Iterator<String> stored = own.values().iterator();
        List<String> values = new ArrayList<>();
        for (Column column : columns) {
            values.add(
                    part.has(column.name())
                            ? stored.next()
                            : partitions.value(column.name(), column.type(), part.files(), scan.filePosition()));
        }
        return new Reading(
                own.from(),
                values,
                parts.size() == 1 && part.files().size() == 1 ? own.order().subList(1, 2) : own.order(),
                own.arrays());
    }

    private static Reading union(List<Reading> readings, List<Column> columns) {
        Set<Column> arrays =
                readings.stream().flatMap(reading -> reading.arrays().stream()).collect(Collectors.toSet());
        List<String> selects = new ArrayList<>();
        for (Reading reading : readings) {
            StringBuilder select = new StringBuilder("SELECT " + selects.size() + " AS part, "
                    + reading.order().get(0) + " AS file, " + reading.order().get(1) + " AS place");
            for (int i = 0; i < columns.size(); i++) {
                String value = reading.values().get(i);
                boolean lifted =
                        arrays.contains(columns.get(i)) && !reading.arrays().contains(columns.get(i));
                select.append(", ")
                        .append(lifted ? Multi.ofScalar(value) : value)
                        .append(" AS u")
                        .append(i);
            }
            selects.add(select + " FROM " + reading.from());
        }
        return new Reading(
                "(" + String.join(" UNION ALL ", selects) + ")",
                IntStream.range(0, columns.size()).mapToObj(i -> "u" + i).toList(),
                List.of("part", "file", "place"),
                arrays);
    }
}
