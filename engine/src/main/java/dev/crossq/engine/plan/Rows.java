package dev.crossq.engine.plan;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows in batches, each row with a value for each of some columns. */
@FunctionalInterface
public interface Rows extends AutoCloseable {
    /** The next batch, which may be empty, or null at the end. */
    @Nullable
    Batch next();

    @Override
    default void close() {}

    static Rows of(List<@Nullable Object[]> rows) {
        Iterator<Batch> once = List.of(Batch.of(rows)).iterator();
        return () -> once.hasNext() ? once.next() : null;
    }

    /** The batches that a supplier gives until it gives null. */
    static Rows from(Supplier<@Nullable List<@Nullable Object[]>> batches) {
        return () -> {
            List<@Nullable Object[]> rows = batches.get();
            return rows == null ? null : Batch.of(rows);
        };
    }

    /** Whole batches as one, until they hold more than {@code count} rows or end. */
    default Batch take(int count) {
        List<@Nullable Object[]> taken = new ArrayList<>();
        while (taken.size() <= count) {
            Batch batch = next();
            if (batch == null) {
                break;
            }
            taken.addAll(batch);
        }
        return Batch.of(taken);
    }

    /** Reads the rest and closes. */
    default void forEach(Consumer<@Nullable Object[]> action) {
        try (Rows rows = this) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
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
