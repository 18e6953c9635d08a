package dev.crossq.engine.source;

import dev.crossq.ccs.resolve.ResolvedSource;
import dev.crossq.ccs.schema.Field;
import dev.crossq.ccs.schema.FieldMapping;
import dev.crossq.ccs.schema.IndexSchema;
import dev.crossq.engine.plan.Table;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The indices behind a source, with each field's type widened over all of them. */
public final class ClusterTable implements Table {
    private final String name;
    private final ResolvedSource source;
    /** One index for each distinct mapping. */
    private final List<IndexSchema> mappings;

    private final Map<String, Optional<Field>> fields = new ConcurrentHashMap<>();

    public ClusterTable(String name, ResolvedSource source) {
        this.name = name;
        this.source = source;
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        this.mappings = source.indices().stream()
                .filter(index -> seen.add(index.fields()))
                .toList();
    }

    public ResolvedSource source() {
        return source;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean isSearchable() {
        return true;
    }

    @Override
    public List<String> fieldNames() {
        return mappings.stream()
                .flatMap(index -> index.fields().keySet().stream())
                .distinct()
                .sorted()
                .toList();
    }

    @Override
    public List<String> hiddenFieldNames() {
        Set<String> shown = Set.copyOf(fieldNames());
        return mappings.stream()
                .flatMap(index -> index.bareNames().stream())
                .distinct()
                .filter(name -> !shown.contains(name))
                .toList();
    }

    @Override
    public @Nullable Field field(String path) {
        return fields.computeIfAbsent(path, this::merge).orElse(null);
    }

    @Override
    public Set<FieldMapping> mappings(String path) {
        return mappings.stream()
                .map(index -> index.field(path))
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private Optional<Field> merge(String path) {
        Field merged = null;
        String first = "";
        for (IndexSchema index : mappings) {
            FieldMapping mapping = index.field(path);
            if (mapping != null) {
                Field own = new Field(typeOf(mapping), null);
                String here =
                        (own.type() == Scalar.TIME ? "a time of day" : mapping.typeName()) + " in " + index.name();
                first = merged == null ? here : first;
                merged = merged == null ? own : merged.with(own, "field '" + path + "' is " + first + " but " + here);
            }
        }
        return Optional.ofNullable(merged);
    }

    public static Type typeOf(FieldMapping mapping) {
        return switch (mapping.kind()) {
            case BOOLEAN -> Scalar.BOOLEAN;
            case BYTE -> Scalar.BYTE;
            case SHORT -> Scalar.SHORT;
            case INTEGER -> Scalar.INTEGER;
            case LONG -> Scalar.LONG;
            case UNSIGNED_LONG -> Scalar.UNSIGNED_LONG;
            case FLOAT -> Scalar.FLOAT;
            case DOUBLE -> Scalar.DOUBLE;
            case KEYWORD -> Scalar.KEYWORD;
            case TEXT -> Scalar.TEXT;
            case DATE ->
                switch (mapping.dateParts()) {
                    case DATE -> Scalar.DATE;
                    case TIME -> Scalar.TIME;
                    case BOTH -> Scalar.TIMESTAMP;
                };
            case DATE_NANOS -> Scalar.TIMESTAMP_NANOS;
            case IP -> Scalar.IP;
            case BINARY -> Scalar.BINARY;
            case GEO_POINT ->
                new Type.Document(
                        mapping.typeName(), new TreeMap<>(Map.of("lat", Scalar.DOUBLE, "lon", Scalar.DOUBLE)));
            case OBJECT, JSON -> {
                Map<String, Type> members = new TreeMap<>();
                mapping.children().forEach((member, child) -> members.put(member, typeOf(child)));
                yield new Type.Document(mapping.typeName(), members);
            }
        };
    }
}
