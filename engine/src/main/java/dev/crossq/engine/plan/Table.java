package dev.crossq.engine.plan;

import dev.crossq.ccs.schema.FieldMapping;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One mention of indices or files in a statement. Two mentions of the same source are different tables. */
public interface Table {
    /** As the user wrote it. */
    String name();

    /** Whether the field can be read as it was written, as an {@link Attribute.SourcePath}: {@code 1.10} and not 1.1. */
    default boolean keepsSpelling(String path) {
        return false;
    }

    /** Whether the member of an object at this path, if there is one, is a {@link #field} that a scan can read alone. */
    default boolean readsMember(String path) {
        return isSearchable();
    }

    /** The fields that {@code *} shows. */
    List<String> fieldNames();

    /** Further names for members of those fields, which {@code *} would only repeat. */
    default List<String> hiddenFieldNames() {
        return List.of();
    }

    /** The field with this name or, in a cluster, at this dotted path; null if there is none. */
    @Nullable
    Field field(String path);

    /** The ways in which its indices map a field; none for files. */
    default Set<FieldMapping> mappings(String path) {
        return Set.of();
    }

    /** Whether a cluster holds it, so that it has every {@link Attribute}. */
    boolean isSearchable();

    /**
     * A field's type.
     *
     * @param conflict set if indices disagree on the type, in which case the field is text until it is cast
     */
    record Field(Type type, @Nullable String conflict) {
        /** The field of a source that has this in some indices or files, and {@code other} in others. */
        public Field with(Field other, String ifInConflict) {
            if (conflict != null || other.conflict != null) {
                return conflict != null ? this : other;
            }
            Type both = Types.widenStored(type, other.type);
            return both != null ? new Field(both, null) : new Field(Scalar.TEXT, ifInConflict);
        }
    }
}
