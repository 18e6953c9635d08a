package dev.crossq.engine.metadata;

import dev.crossq.ccs.IndexInfo;
import dev.crossq.ccs.resolve.ResolvedSource;
import dev.crossq.ccs.schema.FieldMapping;
import dev.crossq.ccs.schema.IndexSchema;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Deferred;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Probe;
import dev.crossq.engine.plan.Table;
import dev.crossq.engine.source.ClusterTable;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.ast.Metadata;
import dev.crossq.grammar.ast.SourceName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rows of DESCRIBE: one for each field and each way that it is mapped, with the indices that map it so. */
final class Description {
    private static final String UNMAPPED = "unmapped";

    private record Key(String path, String mappedAs) {}

    /** One row. {@code documents} counts those in the sample that have an unmapped field. */
    private static final class Entry {
        final Set<String> indices = new LinkedHashSet<>();
        Type type = Scalar.NULL;
        long documents;
    }

    private final Metadata.Describe statement;
    private final Analysis analysis;
    private final Map<Key, Entry> entries =
            new TreeMap<>(Comparator.comparing(Key::path).thenComparing(Key::mappedAs));
    private final List<@Nullable Object[]> rows = new ArrayList<>();

    Description(Metadata.Describe statement, Analysis analysis) {
        this.statement = statement;
        this.analysis = analysis;
    }

    Relation rows(@Nullable Scope outer) {
        Table table = analysis.open(statement.like() ? matchingNames() : statement.sources());
        List<Column> columns = MetadataPlanner.textColumns("TABLE_NAME", "COLUMN_NAME", "TYPE_NAME", "MAPPED_AS");
        if (statement.sample() == 0) {
            return new Relation(describe(table, columns), Scope.of(columns, outer));
        }
        columns.add(Column.of("SAMPLED_DOCUMENTS", Scalar.LONG));
        Probe sampling = new Probe("a sample of the documents", Plan.Values.oneRow(), List.of());
        return new Relation(
                Deferred.plan(sampling, columns, null, unused -> describe(table, columns)), Scope.of(columns, outer));
    }

    private Plan describe(Table table, List<Column> columns) {
        if (table instanceof ClusterTable indices) {
            addIndices(indices.source());
        } else {
            table.fieldNames()
                    .forEach(name -> addColumn(
                            table.name(),
                            name,
                            Objects.requireNonNull(table.field(name)).type()));
        }
        if (statement.columns() != null) {
            LikePattern wanted = new LikePattern(statement.columns());
            rows.removeIf(row -> !wanted.matches(String.valueOf(row[1])));
        }
        rows.replaceAll(row -> Arrays.copyOf(row, columns.size()));
        return new Plan.Values(columns, rows);
    }

    /** A pattern that matches nothing stays, so that opening it says so. */
    private List<SourceName> matchingNames() {
        List<SourceName> names = new ArrayList<>();
        for (SourceName like : statement.sources()) {
            List<IndexInfo> found = MetadataPlanner.indicesLike(like, analysis);
            found.forEach(index -> names.add(new SourceName(like.span(), index.sourceName(), false)));
            if (found.isEmpty()) {
                names.add(new SourceName(like.span(), like.text().replace('%', '*'), like.quoted()));
            }
        }
        return names;
    }

    /** A column of a file, which keeps its place in the file's order. */
    private void addColumn(String file, String path, Type type) {
        rows.add(new @Nullable Object[] {file, path, typeName(type), type.typeName()});
        if (type instanceof Type.Struct struct) {
            struct.members().forEach(member -> addColumn(file, path + "." + member.name(), member.type()));
        }
    }

    private void addIndices(ResolvedSource source) {
        IdentityHashMap<Object, List<IndexSchema>> byMapping = new IdentityHashMap<>();
        source.indices()
                .forEach(index -> byMapping
                        .computeIfAbsent(index.fields(), unused -> new ArrayList<>())
                        .add(index));
        for (List<IndexSchema> alike : byMapping.values()) {
            List<String> names = alike.stream().map(IndexSchema::name).toList();
            alike.get(0).fields().values().forEach(field -> addField(field, names));
            if (statement.sample() > 0) {
                UnmappedFields.sample(source, alike, statement.sample(), analysis)
                        .forEach((path, found) -> {
                            Entry entry = entry(path, UNMAPPED, found.indices());
                            entry.type = UnmappedFields.widen(entry.type, found.type());
                            entry.documents += found.documents();
                        });
            }
        }
        int all = source.indices().size();
        String written = statement.sources().stream().map(SourceName::text).collect(Collectors.joining(", "));
        entries.forEach((key, entry) -> {
            String where =
                    all > 1 && entry.indices.size() == all ? written : String.join(", ", new TreeSet<>(entry.indices));
            rows.add(new @Nullable Object[] {
                where,
                key.path(),
                typeName(entry.type),
                key.mappedAs(),
                key.mappedAs().equals(UNMAPPED) ? entry.documents : null
            });
        });
    }

    private void addField(FieldMapping field, List<String> indices) {
        entry(field.path(), field.typeName(), indices).type = ClusterTable.typeOf(field);
        field.children().values().forEach(child -> addField(child, indices));
    }

    private Entry entry(String path, String mappedAs, Collection<String> indices) {
        Entry entry = entries.computeIfAbsent(new Key(path, mappedAs), unused -> new Entry());
        entry.indices.addAll(indices);
        return entry;
    }

    private String typeName(Type type) {
        return analysis.dialect().typeName(type.typeName());
    }
}
