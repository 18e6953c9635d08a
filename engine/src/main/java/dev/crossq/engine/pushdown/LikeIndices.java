package dev.crossq.engine.pushdown;

import dev.crossq.ccs.schema.CommonFields;
import dev.crossq.ccs.schema.FieldMapping;
import dev.crossq.ccs.schema.IndexSchema;
import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Column;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Indices that one request can read, and how it reads each column's field. */
final class LikeIndices {
    private final List<IndexSchema> indices;
    private Map<String, FieldMapping> fields;
    private final boolean mapEveryValue;

    private LikeIndices(List<IndexSchema> indices, List<Column> columns) {
        this.indices = new ArrayList<>(indices);
        this.fields = new HashMap<>();
        for (Column column : columns) {
            if (column.attribute() instanceof Attribute.Field field) {
                fields.computeIfAbsent(field.path(), indices.get(0)::field);
            }
        }
        this.mapEveryValue = indices.stream().allMatch(IndexSchema::mapsEveryValue);
    }

    /**
     * Divides indices into groups.
     *
     * @param exact tells the columns that a group must map alike, since the cluster may be asked about them. The others are only read.
     */
    static List<LikeIndices> group(List<IndexSchema> indices, List<Column> columns, Predicate<Column> exact) {
        List<Column> strict = columns.stream()
                .filter(column -> !(column.attribute() instanceof Attribute.Field) || exact.test(column))
                .toList();
        List<LikeIndices> groups = new ArrayList<>();
        for (List<IndexSchema> candidates : alike(indices, strict)) {
            int first = groups.size();
            for (List<IndexSchema> same :
                    strict.size() == columns.size() ? List.of(candidates) : alike(candidates, columns)) {
                LikeIndices next = new LikeIndices(same, columns);
                if (groups.subList(first, groups.size()).stream().noneMatch(group -> group.absorb(next))) {
                    groups.add(next);
                }
            }
        }
        return groups;
    }

    private static Collection<List<IndexSchema>> alike(List<IndexSchema> indices, List<Column> columns) {
        boolean byCluster = columns.stream().anyMatch(column -> column.attribute() == Attribute.Metadata.CLUSTER);
        IdentityHashMap<Object, Integer> byMapping = new IdentityHashMap<>();
        Map<List<Optional<Object>>, Integer> byShape = new HashMap<>();
        Map<List<Object>, List<IndexSchema>> groups = new LinkedHashMap<>();
        for (IndexSchema index : indices) {
            int shape = byMapping.computeIfAbsent(
                    index.fields(),
                    unused -> byShape.computeIfAbsent(
                            columns.stream().map(column -> shape(column, index)).toList(), absent -> byShape.size()));
            groups.computeIfAbsent(List.of(shape, byCluster ? index.cluster() : ""), unused -> new ArrayList<>())
                    .add(index);
        }
        return groups.values();
    }

    private static Optional<Object> shape(Column column, IndexSchema index) {
        if (column.attribute() instanceof Attribute.IsMapped mapped) {
            return Optional.of(index.maps(mapped.path()));
        } else if (column.attribute() instanceof Attribute.IsMappedAs mapped) {
            return Optional.of(mapped.holdsFor(index));
        }
        return Optional.ofNullable(
                column.attribute() instanceof Attribute.Field field ? index.field(field.path()) : null);
    }

    /** Takes in the other indices, if all their fields can be read together with these. */
    private boolean absorb(LikeIndices other) {
        if (!mapEveryValue || !other.mapEveryValue) {
            return false;
        }
        Map<String, FieldMapping> common = new HashMap<>(other.fields);
        common.putAll(fields);
        for (Map.Entry<String, FieldMapping> field : common.entrySet()) {
            FieldMapping both = CommonFields.of(
                    field.getValue(), fields.containsKey(field.getKey()) ? other.fields.get(field.getKey()) : null);
            if (both == null) {
                return false;
            }
            field.setValue(both);
        }
        fields = common;
        indices.addAll(other.indices);
        return true;
    }

    List<IndexSchema> indices() {
        return indices;
    }

    /** By path. A field that none of them maps is absent. */
    Map<String, FieldMapping> fields() {
        return fields;
    }
}
