package dev.crossq.cli.shell;

import dev.crossq.cli.output.Grid;
import dev.crossq.engine.Result;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * As many rows as fit on a screen: as a table, with long text shortened if need be, or else one field to a line.
 *
 * @param rows how many it shows, at least one if there are any
 */
record Screenful(List<String> lines, int rows, boolean shortened) {
    /** Text cut shorter than this says too little. */
    private static final int LEAST_TEXT_WIDTH = 20;
    /** Three lines of header and a bottom rule. */
    private static final int FRAME = 4;

    static Screenful of(
            Grid grid,
            List<Result.Column> columns,
            List<String[]> rows,
            long firstNumber,
            int width,
            int height,
            boolean vertical) {
        List<String[]> shown = rows.subList(0, Math.min(rows.size(), Math.max(1, height - FRAME)));
        int[] natural = grid.widths(shown);
        int[] widths = natural;
        for (int cap = width; Grid.tableWidth(widths) > width && cap >= LEAST_TEXT_WIDTH; cap--) {
            widths = capped(natural, columns, cap);
        }
        if (!vertical && Grid.tableWidth(widths) <= width) {
            return new Screenful(grid.table(shown, widths), shown.size(), !Arrays.equals(widths, natural));
        }
        List<String> lines = new ArrayList<>();
        int count = 0;
        for (String[] cells : rows) {
            List<String> block = grid.record(firstNumber + count, cells, width);
            if (count > 0 && lines.size() + block.size() > height) {
                break;
            }
            lines.addAll(block);
            count++;
        }
        return new Screenful(lines, count, false);
    }

    /** Part of a number or a time would mislead. */
    private static int[] capped(int[] widths, List<Result.Column> columns, int cap) {
        return IntStream.range(0, widths.length)
                .map(i -> columns.get(i).type().isNumeric()
                                || columns.get(i).type().isTemporal()
                        ? widths[i]
                        : Math.min(cap, widths[i]))
                .toArray();
    }
}
