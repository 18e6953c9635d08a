package dev.crossq.cli.output;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as the lines of a log. */
final class LogWriter implements RowWriter {
    private final EventLines events;
    private final TextBuffer text;
    private long number;

    /** Events are numbered from {@code firstNumber} unless that is 0. */
    LogWriter(EventLines events, long firstNumber, OutputStream out) {
        this.events = events;
        this.number = firstNumber;
        this.text = new TextBuffer(out);
    }

    EventLines events() {
        return events;
    }

    @Override
    public void write(List<@Nullable Object[]> rows) throws IOException {
        events.measure(rows);
        for (@Nullable Object[] row : rows) {
            text.lines(events.lines(number == 0 ? "" : EventLines.label(number++, false), row, Integer.MAX_VALUE));
        }
        text.drain();
    }
}
