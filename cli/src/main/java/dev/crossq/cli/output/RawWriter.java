package dev.crossq.cli.output;

import dev.crossq.ccs.RawJson;
import dev.crossq.cli.host.Display;
import dev.crossq.engine.Result;
import dev.crossq.engine.type.ValueText;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Bare values, with a tab between those of a row. Nothing is quoted or escaped, except for a terminal. */
final class RawWriter implements RowWriter {
    private final int columns;
    private final ValueText values;
    private final boolean terminal;
    private final OutputStream out;

    RawWriter(List<Result.Column> columns, Style style, OutputStream out) {
        this.columns = columns.size();
        this.values = ValueText.rfc3339(style.zone());
        this.terminal = style.terminal();
        this.out = out;
    }

    @Override
    public void write(List<@Nullable Object[]> rows) throws IOException {
        for (@Nullable Object[] row : rows) {
            for (int i = 0; i < columns; i++) {
                if (i > 0) {
                    out.write('\t');
                }
                if (row[i] != null) {
                    write(row[i]);
                }
            }
            out.write('\n');
        }
    }

    private void write(Object value) throws IOException {
        if (value instanceof RawJson document && !terminal) {
            document.writeTo(out);
        } else {
            String text = values.text(value);
            out.write((terminal ? String.join("\n", Display.lines(text)) : text).getBytes(StandardCharsets.UTF_8));
        }
    }
}
