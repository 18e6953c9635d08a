package dev.crossq.cli.output;

import dev.crossq.cli.host.Display;
import dev.crossq.engine.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A GitHub-flavoured table whose cells show as plain text. */
final class MarkdownWriter implements RowWriter {
    /** An underscore inside a word is no emphasis. */
    private static final Pattern MARKUP = Pattern.compile("[\\\\|`*~<\\[&$]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})");

    private final Grid grid;
    private final TextBuffer text;

    MarkdownWriter(List<Result.Column> columns, Style style, OutputStream out) throws IOException {
        this.grid = new Grid(columns, style);
        this.text = new TextBuffer(out);
        if (style.header()) {
            writeRow(columns.stream().map(column -> Display.escape(column.name())));
            writeRow(columns.stream().map(column -> column.type().isNumeric() ? "---:" : "---"));
        }
    }

    @Override
    public void write(List<@Nullable Object[]> rows) throws IOException {
        for (@Nullable Object[] row : rows) {
            writeRow(Arrays.stream(grid.cells(row)));
        }
        text.drain();
    }

    @Override
    public void finish(List<String> warnings) throws IOException {
        text.drain();
    }

    private void writeRow(Stream<String> cells) throws IOException {
        text.line(cells.map(cell -> MARKUP.matcher(cell).replaceAll("\\\\$0"))
                .collect(Collectors.joining(" | ", "| ", " |")));
    }
}
