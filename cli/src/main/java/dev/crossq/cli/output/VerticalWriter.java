package dev.crossq.cli.output;

import dev.crossq.engine.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A block for each row, with a line for each field. */
final class VerticalWriter implements RowWriter {
    private final RecordLines records;
    private final TextBuffer text;
    private long count;

    VerticalWriter(List<Result.Column> columns, Style style, OutputStream out, long rowsBefore) {
        this.count = rowsBefore;
        this.records = new RecordLines(columns, style);
        this.text = new TextBuffer(out);
    }

    @Override
    public void write(List<@Nullable Object[]> rows) throws IOException {
        for (@Nullable Object[] row : rows) {
            text.lines(records.lines(++count, row, Integer.MAX_VALUE));
        }
        text.drain();
    }
}
