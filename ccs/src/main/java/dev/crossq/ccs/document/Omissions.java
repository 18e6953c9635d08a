package dev.crossq.ccs.document;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.schema.Field;
import dev.crossq.ccs.schema.Storage;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Notices the values that an index holds and a hit leaves out, where no mapping tells beforehand. A field may be
 * excluded from {@code _source}. OpenSearch's {@code fields} option also gives nothing for the target of
 * {@code copy_to} unless the document has the target and all its sources, and misses some dotted keys. Elasticsearch
 * 9.2 leaves vectors out unless it is told not to, which older versions take for an error.
 */
final class Omissions {
    /**
     * A field and its place in a row.
     *
     * @param slot where the row holds what came beside the source, or -1 if nothing is asked for
     */
    private record Watch(Field field, int column, List<String> members, int slot) {}

    private static final Set<String> VECTOR_TYPES = Set.of("dense_vector", "sparse_vector", "rank_vectors");
    /** The other types of no single value that are known to take an {@code exists} query. */
    private static final Set<String> OTHER_TYPES = Set.of("geo_point", "knn_vector");

    /** By the name of the query that matches where the index has a value. Each hit repeats them, so they are short. */
    private final Map<String, Watch> watches = new LinkedHashMap<>();

    /** Watches the field if its hits may leave values out. */
    void consider(Field field, int column, List<String> members, int slot) {
        Storage storage = field.storage();
        boolean unseen = storage.parameters().has(Storage.UNSEEN);
        boolean doubtful = slot >= 0
                ? unseen || storage.sourcePaths().size() > 1
                : isVector(field) || (unseen && OTHER_TYPES.contains(field.typeName()));
        if (doubtful) {
            watches.put("f" + watches.size(), new Watch(field, column, members, slot));
        }
    }

    /** A query that only carries the named ones, for a {@code should} clause; null if no field is watched. */
    @Nullable
    JsonNode query() {
        List<JsonNode> named = watches.entrySet().stream()
                .map(watch -> {
                    Field field = watch.getValue().field();
                    return Queries.named(
                            watch.getKey(), Queries.nested(field.nestedPaths(), Queries.exists(field.path())));
                })
                .toList();
        return named.isEmpty() ? null : Queries.oneByOne(named, 0);
    }

    /**
     * The fields of a settled row that must be asked for again: vectors as such, and others by their doc values.
     *
     * @param matched the names of the queries that the hit matched
     * @param asked the fields that were asked for in that way
     */
    Set<String> check(@Nullable Object[] row, List<Object> matched, Set<String> asked) {
        Set<String> again = Set.of();
        for (Object name : matched) {
            Watch watch = watches.get(name.toString());
            if (watch == null) {
                continue;
            }
            Field field = watch.field();
            boolean absent = !has(row[watch.column()], watch.members());
            boolean remediable = watch.slot() < 0
                    ? absent && isVector(field)
                    : row[watch.slot()] == null && field.originWithoutSource() == Storage.Origin.DOC_VALUES;
            if (remediable && !asked.contains(field.path())) {
                again = new HashSet<>(again);
                again.add(field.path());
            } else if (absent) {
                throw new ClusterException(
                        ClusterException.Kind.BAD_REQUEST,
                        "cannot read field " + field.path()
                                + ": the index has values for it that the cluster does not return, as after copy_to or"
                                + " an exclusion from _source; leave the field out, or let crossq see the mapping (for a"
                                + " remote, through a local index of the same name)");
            }
        }
        return again;
    }

    static boolean isVector(Field field) {
        return VECTOR_TYPES.contains(field.typeName());
    }

    private static boolean has(@Nullable Object value, List<String> members) {
        if (value == null || members.isEmpty()) {
            return value != null;
        }
        return Values.asList(value).stream()
                .map(Values::asObject)
                .anyMatch(object ->
                        object != null && has(object.get(members.get(0)), members.subList(1, members.size())));
    }
}
