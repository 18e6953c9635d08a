package dev.crossq.cli.output;

import dev.crossq.engine.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A block for each row, with a line for each field. */
final class VerticalWriter implements RowWriter {
    private final Grid grid;
    private final TextBuffer text;
    private long count;

    VerticalWriter(List<Result.Column> columns, Style style, OutputStream out) {
        this.grid = new Grid(columns, style);
        this.text = new TextBuffer(out);
    }

    @Override
    public void write(List<@Nullable Object[]> rows) throws IOException {
        for (@Nullable Object[] row : rows) {
            text.lines(grid.record(++count, grid.cells(row), Integer.MAX_VALUE));
        }
        text.drain();
    }
}
