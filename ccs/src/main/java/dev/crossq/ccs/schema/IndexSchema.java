package dev.crossq.ccs.schema;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One concrete index. */
public interface IndexSchema {
    /** The cluster's name, or {@link dev.crossq.ccs.ClusterNames#LOCAL}. */
    String cluster();

    /** As {@code _index} shows it: {@code logs} or {@code eu:logs}. */
    String name();

    /** The top-level fields, by name. Indices with equal mappings share one instance. */
    Map<String, FieldMapping> fields();

    /** The further names that {@link #field} knows: {@code service.name} for that member of a {@code passthrough} object. */
    Set<String> bareNames();

    /**
     * The field at a dotted path: a leaf, an object, a multi-field such as {@code s.keyword}, or any path below an
     * unindexed or flattened object. Null if the index does not map it.
     */
    @Nullable
    FieldMapping field(String path);

    /** The fields in which it looks for a bare word. */
    DefaultFields defaultFields();

    /** Whether it is known that no document holds a value at a path for which {@link #field} gives null. */
    boolean mapsEveryValue();

    /** Whether the mapping itself has the path, which it does not below an unindexed or flattened object. */
    default boolean maps(String path) {
        FieldMapping field = field(path);
        return field != null && !field.typeName().equals(FieldTypes.UNINDEXED);
    }
}
