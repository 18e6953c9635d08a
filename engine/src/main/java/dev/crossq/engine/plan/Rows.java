package dev.crossq.engine.plan;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Rows in batches, each row with a value for each of some columns. */
@FunctionalInterface
public interface Rows extends AutoCloseable {
    /** The next batch, which may be empty, or null at the end. */
    @Nullable
    List<@Nullable Object[]> next();

    @Override
    default void close() {}

    static Rows of(List<@Nullable Object[]> rows) {
        Iterator<List<@Nullable Object[]>> once = List.of(rows).iterator();
        return () -> once.hasNext() ? once.next() : null;
    }

    /** Reads the rest and closes. */
    default void forEach(Consumer<@Nullable Object[]> action) {
        try (Rows rows = this) {
            for (List<@Nullable Object[]> batch = rows.next(); batch != null; batch = rows.next()) {
                batch.forEach(action);
            }
        }
    }

    /** Reads the rest and closes. */
    default List<@Nullable Object[]> toList() {
        List<@Nullable Object[]> all = new ArrayList<>();
        forEach(all::add);
        return all;
    }
}
