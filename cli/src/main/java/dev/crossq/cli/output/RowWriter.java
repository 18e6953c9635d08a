package dev.crossq.cli.output;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one result, a batch at a time. Output that was not finished never looks complete. */
public interface RowWriter {
    /** A row may have more values than there are columns; the rest are not written. */
    void write(List<@Nullable Object[]> rows) throws IOException;

    /** Called only when the result is whole. */
    default void finish(List<String> warnings) throws IOException {}
}
