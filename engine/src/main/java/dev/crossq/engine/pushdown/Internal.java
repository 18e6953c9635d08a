package dev.crossq.engine.pushdown;

import dev.crossq.ccs.schema.Field;
import dev.crossq.engine.plan.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table that arises after analysis, so that nothing asks it for fields. */
interface Internal extends Table {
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
        return true;
    }
}
