package dev.crossq.engine.file;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Table;
import dev.crossq.engine.source.LocalTable;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Files of one source that are read together, because they share their columns. */
public interface Part {
    List<SourceFile> files();

    /** The columns, in the files' order. */
    Map<String, Table.Field> fields();

    /**
     * Reads fields, each as the type given for it, which is its own or a wider one. The order has two expressions: one for the files, and one for the rows of a file.
     */
    Scan read(List<Column> columns, long rowLimit);

    /** Members of the columns' objects that can be read alone, by dotted path. */
    default Map<String, Table.Field> members() {
        return Map.of();
    }

    default boolean has(String name) {
        return fields().containsKey(name) || members().containsKey(name);
    }

    /** Whether it gives a value as it was written, when asked for it as text. */
    default boolean isText() {
        return false;
    }

    /** A part with at least those of its files that are wanted, of which there is one or more. */
    default Part only(Predicate<SourceFile> wanted) {
        return this;
    }

    /** {@code filePosition} is SQL for the position in {@link #files} of a row's file. */
    record Scan(LocalTable.Reading reading, String filePosition) {}

    /** How many of the first {@code rowLimit} rows are left to the parts after this one. */
    long rowsLeft(long rowLimit);
}
