package dev.crossq.engine.file.text;

import dev.crossq.engine.UniqueNames;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows below a delimited file's header. */
final class DelimitedRecords implements Records {
    static final String NOT_UTF_8 = " is not UTF-8 text; save the file as UTF-8";
    private static final Pattern GUARDED_FORMULA = Pattern.compile("'[\\x00-\\x20]*+[=@+-]");
    private static final Pattern TEXT_FORMULA = Pattern.compile("=\"([^\"]*+)\"");

    private static final Pattern TOTAL = Pattern.compile("(?i)\\s*(grand )?(totals?|sum|summe|gesamt):?\\s*");

    private final CellReader reader;
    private final Layout layout;
    private final List<@Nullable String> header;
    private final long headerLine;
    private final List<String> names = new ArrayList<>();
    private final Tally empty = new Tally();
    private final Tally nulls = new Tally();
    private final Tally repeats = new Tally();
    private final Tally shorter = new Tally();
    private @Nullable List<@Nullable String> ahead;
    private long blankLines;
    private boolean gapBelowHeader;
    private @Nullable String lastLabel;

    private static final class Tally {
        long rows;
        long firstLine;

        void add(long line) {
            firstLine = rows++ == 0 ? line : firstLine;
        }

        Stream<String> remark(String what) {
            return rows == 0
                    ? Stream.empty()
                    : Stream.of(
                            "line " + firstLine + (rows == 1 ? " has " : " and " + (rows - 1) + " more have ") + what);
        }
    }

    DelimitedRecords(InputStream in, Layout layout) throws IOException {
        this.reader = new CellReader(in, layout.dialect());
        this.layout = layout;
        List<@Nullable String> row = null;
        for (int i = 0; i <= layout.header(); i++) {
            row = reader.next();
        }
        if (row == null) {
            throw new Malformed(1, " should name the columns, but there is no text");
        }
        this.header = row;
        this.headerLine = reader.line();
        List<String> written = row.stream()
                .map(name -> name == null ? "" : unguarded(name).strip())
                .toList();
        if (written.stream().anyMatch(name -> name.chars().anyMatch(c -> c < '\t'))) {
            throw new Malformed(headerLine, NOT_UTF_8);
        }
        UniqueNames unique = new UniqueNames(written);
        written.forEach(name -> names.add(unique.take(name.isEmpty() ? "column" + (names.size() + 1) : name)));
    }

    /** The header's own cell for a column, or null if it has none. */
    @Nullable
    String heading(int column) {
        return header.get(column);
    }

    long headerLine() {
        return headerLine;
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public long line() {
        return reader.line();
    }

    @Override
    public boolean next(Sink row) throws IOException {
        if (ahead == null && blankLines == 0) {
            ahead = nextFilled();
        }
        if (blankLines > 0) {
            nulls.add(line() - blankLines--);
            return true;
        }
        List<@Nullable String> cells = ahead;
        if (cells == null) {
            return false;
        }
        ahead = null;
        lastLabel = cells.get(0);
        checkLength(cells);
        for (int i = 0; i < Math.min(names.size(), cells.size()); i++) {
            String cell = cells.get(i);
            if (cell != null) {
                row.accept(i, value(cell));
            }
        }
        return true;
    }

    /** A spreadsheet's {@code ="007"} is text, whatever it spells. */
    private static Object value(String cell) {
        Matcher formula = cell.startsWith("=\"") ? TEXT_FORMULA.matcher(cell) : null;
        return formula != null && formula.matches() ? formula.group(1) : new Cell(unguarded(cell));
    }

    private void checkLength(List<@Nullable String> cells) throws Malformed {
        if (cells.size() > names.size() && Layout.reach(cells) > names.size()) {
            throw new Malformed(
                    line(),
                    " has " + Layout.reach(cells) + " cells, but the header on line " + headerLine + " names "
                            + names.size() + "; name every column, and put quotes around a value that holds a "
                            + (layout.dialect().separator() == '\t'
                                    ? "tab"
                                    : "'" + layout.dialect().separator() + "'"));
        } else if (cells.size() < Layout.reach(header)) {
            shorter.add(line());
        }
    }

    /** In a file of one column blank lines are nulls, unless they are all at the end. */
    private @Nullable List<@Nullable String> nextFilled() throws IOException {
        for (List<@Nullable String> cells = reader.next(); cells != null; cells = reader.next()) {
            if (names.size() == 1) {
                gapBelowHeader |= line() == headerLine + 1 && Layout.reach(cells) == 0;
                if (cells.size() > 1 || hasValues(cells)) {
                    return cells;
                }
                blankLines++;
            } else if (cells.equals(header)) {
                repeats.add(line());
            } else if (hasValues(cells)) {
                return cells;
            } else if (cells.size() > 1) {
                empty.add(line());
            }
        }
        for (; nulls.rows == 0 && blankLines > 0; blankLines--) {
            empty.add(line() - blankLines);
        }
        return null;
    }

    /** An empty cell in quotes is a value, but spaces are not. */
    private boolean hasValues(List<@Nullable String> cells) {
        return Layout.reach(cells) > 0 || (cells.size() >= names.size() && cells.contains(""));
    }

    /** Exports put a {@code '} before what a spreadsheet would run as a formula. */
    private static String unguarded(String cell) {
        return cell.startsWith("'") && GUARDED_FORMULA.matcher(cell).lookingAt() ? cell.substring(1) : cell;
    }

    @Override
    public List<String> remarks() {
        return Stream.of(
                        Stream.ofNullable(layout.title())
                                .map(title -> "the header is taken from line " + headerLine + ", and "
                                        + Profile.quoted(title) + " above it for a title"),
                        empty.remark("no values, and such rows are left out"),
                        repeats.remark("the header again, which is left out"),
                        nulls.remark("no value, which counts as null in a file of one column"),
                        Stream.of(names.get(0))
                                .filter(name -> names.size() == 1 && name.contains(gapBelowHeader ? " " : ": "))
                                .map(name -> Profile.quoted(name)
                                        + " names the column; if it is a title, delete what stands above the name"),
                        shorter.remark("fewer cells than the header, and the missing ones are null"),
                        Stream.ofNullable(lastLabel)
                                .filter(TOTAL.asMatchPredicate())
                                .map(label -> "the last row begins with " + Profile.quoted(label)
                                        + " and counts like any other; delete it if it sums up the rest"))
                .flatMap(remarks -> remarks)
                .toList();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
