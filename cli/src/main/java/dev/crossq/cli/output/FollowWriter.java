package dev.crossq.cli.output;

import dev.crossq.engine.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes the batches of a followed statement, each at once, and each with whatever columns it has. */
public final class FollowWriter {
    private final Format format;
    private final Style style;
    private final OutputStream out;
    private final boolean numbered;
    private final Set<String> leftOut = new HashSet<>();
    private List<Result.Column> columns = List.of();
    private @Nullable RowWriter writer;
    private long count;

    /** With {@code numbered}, the events of a log get their numbers. */
    public FollowWriter(Format format, Style style, OutputStream out, boolean numbered) {
        this.format = format;
        this.style = style;
        this.out = out;
        this.numbered = numbered;
    }

    /** Whether what it has written so far is of use without an end. */
    public static boolean supports(Format format) {
        return format.isLines() || format == Format.VERTICAL || format == Format.TABLE;
    }

    public void write(Result batch) throws IOException {
        // Where a header names the columns, or only their place does, the first batch settles them.
        boolean selfDescribing =
                Set.of(Format.LOG, Format.VERTICAL, Format.NDJSON, Format.BULK).contains(format);
        if (writer == null || (selfDescribing && !batch.columns().equals(columns))) {
            columns = batch.columns();
            writer = switch (format) {
                case LOG ->
                    new LogWriter(
                            writer instanceof LogWriter old
                                    ? old.events().with(columns)
                                    : new EventLines(columns, batch.outline(), style),
                            numbered ? count + 1 : 0,
                            out);
                case VERTICAL -> new VerticalWriter(columns, style, out, count);
                case TABLE -> new TableWriter(columns, style, out, true);
                default -> format.writer(batch, style, out);
            };
        }
        List<@Nullable Object[]> rows = ListResult.rowsOf(batch);
        writer.write(batch.columns().equals(columns) ? rows : rearranged(rows, batch.columns()));
        count += rows.size();
    }

    private List<@Nullable Object[]> rearranged(List<@Nullable Object[]> rows, List<Result.Column> present) {
        List<String> names = present.stream().map(Result.Column::name).toList();
        int[] sources = columns.stream()
                .mapToInt(column -> names.indexOf(column.name()))
                .toArray();
        for (String name : names) {
            if (columns.stream().noneMatch(column -> column.name().equals(name)) && leftOut.add(name)) {
                style.notes()
                        .accept("the new field " + name + " has no column in " + format.label()
                                + "; choose the columns with fields, or use -f ndjson");
            }
        }
        return rows.stream()
                .<@Nullable Object[]>map(row -> Arrays.stream(sources)
                        .mapToObj(i -> i < 0 ? null : row[i])
                        .toArray())
                .toList();
    }

    public long count() {
        return count;
    }

    /** Called only if the statement comes to an end. */
    public void finish(List<String> warnings) throws IOException {
        if (writer != null) {
            writer.finish(warnings);
        }
    }
}
