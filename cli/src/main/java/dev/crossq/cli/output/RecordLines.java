package dev.crossq.cli.output;

import dev.crossq.cli.host.Display;
import dev.crossq.engine.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Draws a row as a heading and a line for each field, with objects as dotted names and null fields folded away. */
public final class RecordLines {
    /** A longer name pushes only its own value to the right. */
    private static final int WIDEST_PADDING = 40;

    private static final int NULL_LINE_WIDTH = 100;

    private final List<Result.Column> columns;
    private final Style style;
    private final ReadableText values;

    public RecordLines(List<Result.Column> columns, Style style) {
        this.columns = columns;
        this.style = style;
        this.values = new ReadableText(style.zone());
    }

    /** Values are folded to keep lines within {@code width}. */
    public List<String> lines(long number, @Nullable Object[] row, int width) {
        List<Map.Entry<String, String>> filled = new ArrayList<>();
        List<String> nulls = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            Leaf.forEach(columns.get(i).name(), row[i], (name, value) -> {
                if (value == null) {
                    nulls.add(Display.escape(name));
                } else {
                    filled.add(Map.entry(Display.escape(name), values.text(value)));
                }
            });
        }
        int nameWidth = Math.min(
                WIDEST_PADDING,
                filled.stream()
                        .mapToInt(field -> Display.width(field.getKey()))
                        .max()
                        .orElse(0));
        String dash = style.terminal() ? "─" : "-";
        String bar = style.terminal() ? style.paint().faint("│") : "|";
        List<String> lines = new ArrayList<>();
        lines.add(style.paint()
                .faint(dash.repeat(2) + " row " + number + " "
                        + dash.repeat(Math.max(
                                2, nameWidth + 12 - Long.toString(number).length()))));
        for (Map.Entry<String, String> field : filled) {
            String label = style.paint().bold(Display.padRight(field.getKey(), nameWidth));
            int room = width - Math.max(nameWidth, Display.width(field.getKey())) - 3;
            for (String line : Display.lines(field.getValue())) {
                for (String piece : Display.fold(line, room, room)) {
                    lines.add(label + " " + bar + (piece.isEmpty() ? "" : " " + piece));
                    label = " ".repeat(nameWidth);
                }
            }
        }
        if (!nulls.isEmpty()) {
            String folded = Display.count(nulls.size(), "null field");
            String named = folded + ": " + String.join(", ", nulls);
            lines.add(style.paint()
                    .faint("(" + (Display.width(named) + 2 <= Math.min(width, NULL_LINE_WIDTH) ? named : folded)
                            + ")"));
        }
        return lines;
    }
}
