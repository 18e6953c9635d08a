package dev.crossq.cli.output;

import dev.crossq.engine.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table that shortens nothing. Rows are held back a block at a time to measure them; when a later block needs wider
 * columns, a rule marks the change.
 */
final class TableWriter implements RowWriter {
    private static final int BLOCK_ROWS = 10_000;
    private static final int BLOCK_CHARACTERS = 4_000_000;

    private final Grid grid;
    private final TextBuffer text;
    private final List<String[]> block = new ArrayList<>();
    private final boolean live;
    private long blockCharacters;
    private int @Nullable [] widths;

    /** With {@code live}, no row is held back for a later batch. */
    TableWriter(List<Result.Column> columns, Style style, OutputStream out, boolean live) {
        this.live = live;
        this.grid = new Grid(columns, style);
        this.text = new TextBuffer(out);
    }

    @Override
    public void write(List<@Nullable Object[]> rows) throws IOException {
        for (@Nullable Object[] row : rows) {
            String[] cells = grid.cells(row);
            block.add(cells);
            for (String cell : cells) {
                blockCharacters += cell.length() + 16;
            }
            if (block.size() >= BLOCK_ROWS || blockCharacters >= BLOCK_CHARACTERS) {
                writeBlock();
            }
        }
        if (live) {
            writeBlock();
        }
    }

    @Override
    public void finish(List<String> warnings) throws IOException {
        text.line(grid.rule(Grid.Rule.BOTTOM, writeBlock()));
        text.drain();
    }

    private int[] writeBlock() throws IOException {
        int[] before = widths;
        int[] now = grid.widths(block);
        if (before == null) {
            text.lines(grid.top(now));
        } else {
            Arrays.setAll(now, i -> Math.max(now[i], before[i]));
            if (!Arrays.equals(now, before)) {
                text.line(grid.rule(Grid.Rule.MIDDLE, now));
            }
        }
        for (String[] cells : block) {
            text.line(grid.row(cells, now));
        }
        text.drain();
        block.clear();
        blockCharacters = 0;
        widths = now;
        return now;
    }
}
