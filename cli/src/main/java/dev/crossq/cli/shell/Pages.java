package dev.crossq.cli.shell;

import dev.crossq.cli.host.Display;
import dev.crossq.cli.output.EventLines;
import dev.crossq.cli.output.Grid;
import dev.crossq.cli.output.RecordLines;
import dev.crossq.cli.output.Style;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/** Lays out the rows of a result as pages, from any place in it. */
final class Pages {
    enum View {
        TABLE,
        /** A field to a line. */
        RECORDS,
        /** As a log. */
        EVENTS
    }

    /** A row, counted from 0, and how many of its lines are above the page. */
    record Place(long row, int line) {}

    /**
     * What a screen shows, in lines that may be wider than it.
     *
     * @param next where the following page begins
     */
    record Page(List<String> lines, Place next, boolean shortened) {}

    /** Text cut shorter than this says too little. */
    private static final int LEAST_TEXT_WIDTH = 20;

    /** Three lines of header and a bottom rule. */
    private static final int FRAME = 4;

    /** Enough for an exception and where it was thrown. */
    private static final int MOST_EVENT_LINES = 4;

    private final KeptRows rows;
    private final Style style;
    private final long firstNumber;
    private final @Nullable Predicate<@Nullable Object[]> marked;
    private final RecordLines records;
    private @Nullable EventLines events;

    /** If some events are {@code marked}, they are pointed at, and the others get just one line. */
    Pages(KeptRows rows, Style style, long firstNumber, @Nullable Predicate<@Nullable Object[]> marked) {
        this.rows = rows;
        this.style = style;
        this.firstNumber = firstNumber;
        this.marked = marked;
        this.records = new RecordLines(rows.columns(), style);
    }

    /** With {@code whole}, a table shortens nothing to fit the width. */
    Page page(View view, Place top, int width, int height, boolean whole) {
        if (view == View.TABLE) {
            Grid grid = new Grid(rows.columns(), style);
            List<String[]> cells = rows.from(top.row(), height - FRAME).stream()
                    .map(grid::cells)
                    .toList();
            int[] natural = grid.widths(cells);
            int[] widths = whole ? natural : grid.fitted(cells, width, LEAST_TEXT_WIDTH);
            return new Page(
                    grid.table(cells, widths), new Place(top.row() + cells.size(), 0), !Arrays.equals(widths, natural));
        }
        List<@Nullable Object[]> ahead = rows.from(top.row(), height);
        if (view == View.EVENTS) {
            events().measure(ahead);
        }
        List<String> lines = new ArrayList<>();
        long row = top.row();
        for (; row < top.row() + ahead.size(); row++) {
            List<String> block = block(view, row, width);
            int from = row == top.row() ? Math.min(top.line(), block.size()) : 0;
            int room = height - lines.size();
            if (block.size() - from > room) {
                // A row that fits no screen is cut where this one ends; any other moves to the next.
                int to = block.size() > height ? from + room : from;
                lines.addAll(block.subList(from, to));
                return new Page(lines, new Place(row, to), false);
            }
            lines.addAll(block.subList(from, block.size()));
        }
        return new Page(lines, new Place(row, 0), false);
    }

    /** The start of the page that ends at {@code place}. */
    Place before(View view, Place place, int width, int height) {
        if (place.line() > 0) {
            return new Place(place.row(), Math.max(0, place.line() - height));
        }
        long row = place.row();
        for (int room = height - (view == View.TABLE ? FRAME : 0); row > rows.start() && room > 0; row--) {
            int size = view == View.TABLE ? 1 : block(view, row - 1, width).size();
            if (size > room) {
                return row == place.row() ? new Place(row - 1, size - room) : new Place(row, 0);
            }
            room -= size;
        }
        return new Place(row, 0);
    }

    /** The first place in a row that shows a match, or null. An event or a table's row counts with all its fields. */
    @Nullable
    Place find(View view, long row, Pattern sought, int width) {
        List<String> lines = records.lines(0, rows.get(row), view == View.RECORDS ? width : Integer.MAX_VALUE);
        for (int line = 1; line < lines.size(); line++) {
            if (sought.matcher(AttributedString.stripAnsi(lines.get(line))).find()) {
                return new Place(row, view == View.RECORDS ? line - 1 : 0);
            }
        }
        return null;
    }

    private List<String> block(View view, long row, int width) {
        long number = firstNumber + row;
        if (view == View.RECORDS) {
            return records.lines(number, rows.get(row), width);
        }
        boolean pointedAt = marked != null && marked.test(rows.get(row));
        List<String> lines = events().lines(EventLines.label(number, pointedAt), rows.get(row), width);
        int most = marked == null ? MOST_EVENT_LINES : pointedAt ? 3 * MOST_EVENT_LINES : 1;
        if (lines.size() <= most) {
            return lines;
        }
        List<String> first = new ArrayList<>(lines.subList(0, most));
        String more = "  … +" + Display.count(lines.size() - most, "line");
        AttributedString last = AttributedString.fromAnsi(first.get(most - 1));
        first.set(
                most - 1,
                last.columnSubSequence(0, width - more.length()).toAnsi()
                        + style.paint().faint(more));
        return first;
    }

    private EventLines events() {
        if (events == null) {
            events = new EventLines(rows.columns(), rows.outline(), style);
        }
        return events;
    }
}
