package dev.crossq.cli.output;

import dev.crossq.engine.Outline;
import dev.crossq.engine.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as the lines of a log. */
final class LogWriter implements RowWriter {
    private final EventLines events;
    private final TextBuffer text;

    LogWriter(List<Result.Column> columns, Outline outline, Style style, OutputStream out) {
        this.events = new EventLines(columns, outline, style);
        this.text = new TextBuffer(out);
    }

    @Override
    public void write(List<@Nullable Object[]> rows) throws IOException {
        events.measure(rows);
        for (@Nullable Object[] row : rows) {
            text.lines(events.lines("", row, Integer.MAX_VALUE));
        }
        text.drain();
    }
}
