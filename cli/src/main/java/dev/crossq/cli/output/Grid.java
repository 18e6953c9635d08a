package dev.crossq.cli.output;

import dev.crossq.cli.host.Display;
import dev.crossq.engine.Result;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Draws rows as aligned cells. Tables and the shell's pages share it. */
public final class Grid {
    private static final String NULL = "null";
    private static final Pattern LONG_FRACTION = Pattern.compile("^(-?\\d+\\.0*+\\d{3})\\d{2,}$");

    /** Where a horizontal rule stands. */
    enum Rule {
        TOP("┌┬┐"),
        MIDDLE("├┼┤"),
        BOTTOM("└┴┘");

        private final String joints;

        Rule(String joints) {
            this.joints = joints;
        }
    }

    private final List<Result.Column> columns;
    private final String[] names;
    private final Style style;
    private final ReadableText values;

    /** For each column of times, the most digits after the seconds that have been measured. */
    private final int[] fractions;

    private final String bar;

    public Grid(List<Result.Column> columns, Style style) {
        this.columns = columns;
        this.names =
                columns.stream().map(column -> Display.escape(column.name())).toArray(String[]::new);
        this.style = style;
        this.values = new ReadableText(style.zone());
        this.fractions = new int[names.length];
        this.bar = style.terminal() ? style.paint().faint("│") : "|";
    }

    /** Each value as escaped text. The string "null" is quoted, to tell it from a null. */
    public String[] cells(@Nullable Object[] row) {
        String[] cells = new String[names.length];
        for (int i = 0; i < cells.length; i++) {
            Object value = row[i];
            cells[i] = value == null ? NULL : value.equals(NULL) ? "\"null\"" : Display.escape(values.text(value));
        }
        return cells;
    }

    /** The widths that hold the header, if there is one, and these rows. */
    public int[] widths(List<String[]> rows) {
        int[] widths = Arrays.stream(names)
                .mapToInt(name -> style.header() ? Display.width(name) : 0)
                .toArray();
        for (String[] cells : rows) {
            for (int i = 0; i < widths.length; i++) {
                if (isTime(i, cells[i])) {
                    fractions[i] = Math.max(fractions[i], ReadableText.fractionDigits(cells[i]));
                }
                widths[i] = Math.max(widths[i], Display.width(aligned(i, cells[i])));
            }
        }
        return widths;
    }

    /**
     * Shortens long fractions and then columns of text, down to {@code least}, until the table fits. Part of a whole
     * number or a time would mislead.
     */
    public int[] fitted(List<String[]> rows, int width, int least) {
        int[] widths = widths(rows);
        if (tableWidth(widths) > width) {
            List<String[]> shorter = rows.stream()
                    .map(cells -> IntStream.range(0, cells.length)
                            .mapToObj(i -> Types.isFloating(columns.get(i).type())
                                    ? LONG_FRACTION.matcher(cells[i]).replaceFirst("$1…")
                                    : cells[i])
                            .toArray(String[]::new))
                    .toList();
            widths = widths(shorter);
        }
        for (int cap = width; tableWidth(widths) > width && cap >= least; cap--) {
            for (int i = 0; i < widths.length; i++) {
                Type type = columns.get(i).type();
                widths[i] = type.isNumeric() || type.isTemporal() ? widths[i] : Math.min(cap, widths[i]);
            }
        }
        return widths;
    }

    /** The columns that a table takes, borders included. */
    public static int tableWidth(int[] widths) {
        return Arrays.stream(widths).sum() + 3 * widths.length + 1;
    }

    public List<String> table(List<String[]> rows) {
        return table(rows, widths(rows));
    }

    public List<String> table(List<String[]> rows, int[] widths) {
        List<String> lines = new ArrayList<>(top(widths));
        rows.forEach(cells -> lines.add(row(cells, widths)));
        lines.add(rule(Rule.BOTTOM, widths));
        return lines;
    }

    List<String> top(int[] widths) {
        if (!style.header()) {
            return List.of(rule(Rule.TOP, widths));
        }
        StringBuilder header = new StringBuilder(bar);
        for (int i = 0; i < names.length; i++) {
            append(header, i, names[i], widths[i], style.paint()::bold);
        }
        return List.of(rule(Rule.TOP, widths), header.toString(), rule(Rule.MIDDLE, widths));
    }

    String rule(Rule rule, int[] widths) {
        String joints = style.terminal() ? rule.joints : "+++";
        StringJoiner line = new StringJoiner(joints.substring(1, 2), joints.substring(0, 1), joints.substring(2));
        for (int width : widths) {
            line.add(dashes(width + 2));
        }
        return style.paint().faint(line.toString());
    }

    /** A cell wider than its column is shortened. */
    String row(String[] cells, int[] widths) {
        StringBuilder line = new StringBuilder(bar);
        for (int i = 0; i < cells.length; i++) {
            append(line, i, aligned(i, cells[i]), widths[i], this::painted);
        }
        return line.toString();
    }

    private void append(StringBuilder line, int column, String cell, int width, UnaryOperator<String> paint) {
        String text = Display.shorten(cell, width);
        String padding = " ".repeat(width - Display.width(text));
        boolean right = columns.get(column).type().isNumeric();
        line.append(' ')
                .append(right ? padding : "")
                .append(paint.apply(text))
                .append(right ? "" : padding)
                .append(' ')
                .append(bar);
    }

    /** Times are given equally many digits, so that they line up. */
    private String aligned(int column, String cell) {
        return isTime(column, cell) ? ReadableText.withFraction(cell, fractions[column]) : cell;
    }

    private boolean isTime(int column, String cell) {
        return columns.get(column).type().isTemporal() && cell.contains(":") && !cell.startsWith("[");
    }

    private String painted(String cell) {
        return cell.equals(NULL) ? style.paint().faint(cell) : cell;
    }

    private String dashes(int count) {
        return (style.terminal() ? "─" : "-").repeat(count);
    }
}
