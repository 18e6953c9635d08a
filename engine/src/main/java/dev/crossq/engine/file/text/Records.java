package dev.crossq.engine.file.text;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one text file. */
interface Records extends Closeable {
    int MOST_COLUMNS = 10_000;

    /** The columns met so far. */
    List<String> names();

    /** A value for each of the first {@link #names}, or null at the end. A value is a {@link Cell}, or as {@link JsonRecords#value} gives it. */
    @Nullable
    Object @Nullable [] next() throws IOException;

    /** Where the latest row begins. */
    long line();

    /** What the user should know about how the rows were read, once all have been. */
    default List<String> remarks() {
        return List.of();
    }

    /** Text that may spell a value of any type. */
    record Cell(String text) {}

    /** A flaw in a file's content. */
    final class Malformed extends IOException {
        Malformed(long line, String flaw) {
            super("line " + line + flaw);
        }
    }
}
