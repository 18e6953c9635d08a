package dev.crossq.engine.plan;

import dev.crossq.ccs.schema.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table that the engine makes for itself, so that nothing asks it for fields. */
public interface InternalTable extends Table {
    @Override
    default List<String> fieldNames() {
        return List.of();
    }

    @Override
    default @Nullable Field field(String path) {
        return null;
    }

    @Override
    default boolean isSearchable() {
        return false;
    }
}
