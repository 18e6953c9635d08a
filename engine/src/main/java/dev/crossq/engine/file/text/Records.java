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

    /** Gives the next row's values, or false at the end. A row costs only as much as it holds, however many columns there are. */
    boolean next(Sink row) throws IOException;

    interface Sink {
        /** Takes the value of one of the {@link #names}: a {@link Cell}, or as {@link JsonRecords#value} gives it. Nulls are left out. */
        void accept(int column, Object value);
    }

    /** Where the latest row begins. */
    long line();

    /** What the user should know about how the rows were read, once all have been. */
    default List<String> remarks() {
        return List.of();
    }

    /** Text that may spell a value of any type. {@code doubt} is set if even the text could be read in two ways. */
    record Cell(String text, @Nullable String doubt) {}

    /** A flaw in a file's content. */
    final class Malformed extends IOException {
        Malformed(long line, String flaw) {
            super("line " + line + flaw);
        }
    }
}
