package dev.crossq.engine.file.text;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells {@code # comments} and Markdown's fences from rows. A row may begin with {@code #} too, as a colour does. */
final class Comments {
    private Comments() {}

    /** How many of the first rows are comments, fences or blank. */
    static int leading(List<List<@Nullable String>> rows) {
        int end = (int) rows.stream()
                .takeWhile(row -> Layout.reach(row) == 0 || isFence(row) || isMarked(row))
                .count();
        if (end == 0 || (end < rows.size() && Layout.namesValues(rows, end))) {
            return end;
        }
        // The header may be marked too, as in "#id,name", and so may the rows below it.
        List<@Nullable String> next = rows.get(Math.min(end, rows.size() - 1));
        boolean needsHeader = Layout.hasValues(next);
        int start = end;
        while (start > 0
                && isMarked(rows.get(start - 1))
                && rows.get(start - 1).size() == next.size()
                && (!isProse(rows.get(start - 1)) || (needsHeader && start == end))) {
            start--;
        }
        return start;
    }

    /** For a row below a header of so many cells. {@code usual} says that the file began with comments. */
    static boolean isComment(List<@Nullable String> row, int width, boolean usual) {
        if (!isMarked(row)) {
            return false;
        }
        boolean misfit = row.size() < width || Layout.reach(row) > width;
        return isSpaced(row) ? usual || misfit || (width > 1 && isProse(row)) : misfit && (usual || row.size() == 1);
    }

    static boolean isFence(List<@Nullable String> row) {
        return first(row).startsWith("```")
                && Layout.reach(row) == 1
                && first(row).matches("```\\w*\\s*");
    }

    static boolean isMarked(List<@Nullable String> row) {
        return first(row).startsWith("#");
    }

    private static boolean isSpaced(List<@Nullable String> row) {
        return first(row).matches("(?s)#+ .*|##+")
                || (Layout.reach(row) == 1 && first(row).equals("#"));
    }

    /** Whether any separators in it have a space after them, as in a sentence. */
    private static boolean isProse(List<@Nullable String> row) {
        return isSpaced(row) && Layout.filled(row).skip(1).allMatch(cell -> cell.startsWith(" "));
    }

    private static String first(List<@Nullable String> row) {
        return row.isEmpty() ? "" : Objects.requireNonNullElse(row.get(0), "");
    }
}
