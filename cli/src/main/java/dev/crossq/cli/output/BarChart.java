package dev.crossq.cli.output;

import dev.crossq.cli.host.Display;
import dev.crossq.engine.Result;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Each row's values, with the measure last, and then a bar for the measure. */
final class BarChart {
    private static final String EIGHTHS = "▏▎▍▌▋▊▉";
    private static final int LEAST_ROOM = 10;

    private BarChart() {}

    static List<String> draw(List<Result.Column> columns, List<@Nullable Object[]> rows, int measure, Style style) {
        Grid grid = new Grid(columns, style);
        List<String[]> cells = rows.stream().map(grid::cells).toList();
        int[] widths = grid.widths(cells);
        int[] order = IntStream.concat(
                        IntStream.range(0, columns.size()).filter(i -> i != measure), IntStream.of(measure))
                .toArray();
        Function<String[], String> label = texts -> Arrays.stream(order)
                .mapToObj(i -> columns.get(i).type().isNumeric()
                        ? Display.padLeft(texts[i], widths[i])
                        : Display.padRight(texts[i], widths[i]))
                .collect(Collectors.joining("  "));

        double[] values = rows.stream()
                .mapToDouble(row -> ChartWriter.number(row[measure]))
                .map(value -> Double.isNaN(value) ? 0 : value)
                .toArray();
        double low = Arrays.stream(values).reduce(0, Math::min);
        double high = Arrays.stream(values).reduce(0, Math::max);
        int room = Math.max(LEAST_ROOM, style.width() - Arrays.stream(widths).sum() - 2 * widths.length - 1);
        double scale = high == low ? 0 : room / (high - low);
        int zero = (int) Math.round(-low * scale);

        List<String> lines = new ArrayList<>();
        if (style.header()) {
            lines.add(style.paint()
                    .bold(label.apply(columns.stream()
                            .map(column -> Display.escape(column.name()))
                            .toArray(String[]::new))));
        }
        for (int i = 0; i < values.length; i++) {
            lines.add((label.apply(cells.get(i)) + "  " + style.paint().styled("36", bar(values[i] * scale, zero)))
                    .stripTrailing());
        }
        return lines;
    }

    /** A negative length runs left from the zero column. Anything but zero shows. */
    private static String bar(double length, int zero) {
        if (length < 0) {
            int whole = (int) Math.max(1, Math.round(-length));
            return " ".repeat(Math.max(0, zero - whole)) + "█".repeat(whole);
        }
        int eighths = length == 0 ? 0 : (int) Math.max(1, Math.round(length * 8));
        return " ".repeat(zero) + "█".repeat(eighths / 8) + (eighths % 8 == 0 ? "" : EIGHTHS.charAt(eighths % 8 - 1));
    }
}
