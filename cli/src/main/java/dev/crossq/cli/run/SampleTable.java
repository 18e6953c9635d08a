package dev.crossq.cli.run;

import dev.crossq.cli.host.Display;
import dev.crossq.cli.output.Grid;
import dev.crossq.cli.output.Style;
import dev.crossq.engine.Result;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A few rows as a small table, for the report of a failed check. */
final class SampleTable {
    private static final int WIDTH = 160;
    private static final int WIDEST_CELL = 60;

    private SampleTable() {}

    /** If not all columns fit, those that {@code subject} mentions come first, and those with only nulls last. */
    static String of(List<Result.Column> columns, List<@Nullable Object[]> rows, String subject, ZoneId zone) {
        Grid whole = new Grid(columns, Style.plain(zone));
        List<String[]> cells = rows.stream().map(whole::cells).toList();
        int[] widths = Arrays.stream(whole.widths(cells))
                .map(width -> Math.min(width, WIDEST_CELL))
                .toArray();
        List<Integer> wanted = IntStream.range(0, columns.size())
                .boxed()
                .sorted(Comparator.<Integer, Boolean>comparing(
                                i -> !subject.contains(columns.get(i).name()))
                        .thenComparing(i -> rows.stream().allMatch(row -> row[i] == null)))
                .toList();
        List<Integer> shown = new ArrayList<>();
        for (int i = 0, used = 1; i < wanted.size() && (used += widths[wanted.get(i)] + 3) <= WIDTH; i++) {
            shown.add(wanted.get(i));
        }
        Collections.sort(shown);
        Grid grid = new Grid(shown.stream().map(columns::get).toList(), Style.plain(zone));
        List<String> lines = grid.table(
                cells.stream()
                        .map(row -> shown.stream().map(i -> row[i]).toArray(String[]::new))
                        .toList(),
                shown.stream().mapToInt(i -> widths[i]).toArray());
        int left = columns.size() - shown.size();
        return String.join("\n", lines) + (left > 0 ? "\nand " + Display.count(left, "more column") : "");
    }
}
