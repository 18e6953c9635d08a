package dev.crossq.cli.output;

import dev.crossq.engine.Outline;
import dev.crossq.engine.Result;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that are at hand already. */
public final class ListResult implements Result {
    private final List<Column> columns;
    private final Outline outline;
    private List<@Nullable Object[]> unread;

    public ListResult(List<Column> columns, Outline outline, List<@Nullable Object[]> rows) {
        this.columns = columns;
        this.outline = outline;
        this.unread = rows;
    }

    /** Reads the rest of a result, and closes it. */
    public static List<@Nullable Object[]> rowsOf(Result result) {
        try (result) {
            List<@Nullable Object[]> all = new ArrayList<>();
            for (List<@Nullable Object[]> rows = result.next(); rows != null; rows = result.next()) {
                all.addAll(rows);
            }
            return all;
        }
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public Outline outline() {
        return outline;
    }

    @Override
    public @Nullable List<@Nullable Object[]> next() {
        List<@Nullable Object[]> rows = unread;
        unread = List.of();
        return rows.isEmpty() ? null : rows;
    }

    @Override
    public void close() {}
}
