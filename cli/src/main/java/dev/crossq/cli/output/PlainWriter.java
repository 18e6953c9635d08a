package dev.crossq.cli.output;

import dev.crossq.cli.host.Display;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the first value of each row as a line of text. */
final class PlainWriter implements RowWriter {
    private final TextBuffer text;

    PlainWriter(OutputStream out) {
        this.text = new TextBuffer(out);
    }

    @Override
    public void write(List<@Nullable Object[]> rows) throws IOException {
        for (@Nullable Object[] row : rows) {
            text.line(Display.escapeLines(Objects.toString(row[0], "")));
        }
        text.drain();
    }
}
