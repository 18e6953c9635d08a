package dev.crossq.engine.file.text;

import dev.crossq.engine.file.FileErrors;
import dev.crossq.engine.plan.Batch;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Rows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The wanted columns of text files and then the file's position, for the rows that were counted: a file may have grown since. */
final class TextRows implements Rows {
    private static final int BATCH = 2048;

    private final List<TextFile> files;
    private final Survey survey;
    private final long[] rowCounts;
    private final List<Column> wanted;
    private final List<TextColumn> readers;

    /** A field may be wanted twice: with its type, and as it was written. */
    private final Map<String, List<Integer>> targets;

    private long left;
    private int file = -1;
    private long leftInFile;
    private @Nullable Records records;

    TextRows(List<TextFile> files, Survey survey, long[] rowCounts, List<Column> wanted, long rowLimit) {
        this.files = files;
        this.survey = survey;
        this.rowCounts = rowCounts;
        this.wanted = wanted;
        this.readers = wanted.stream()
                .map(column -> Objects.requireNonNull(survey.column(column.name())))
                .toList();
        this.targets = IntStream.range(0, wanted.size())
                .boxed()
                .collect(Collectors.groupingBy(i -> wanted.get(i).name()));
        this.left = rowLimit;
    }

    @Override
    public @Nullable Batch next() {
        if (left == 0 || (leftInFile == 0 && file + 1 == files.size())) {
            return null;
        }
        try {
            if (leftInFile == 0) {
                close();
                leftInFile = rowCounts[++file];
                records = files.get(file).open(targets::containsKey, nested());
            }
            List<@Nullable Object[]> batch = new ArrayList<>();
            for (; left > 0 && leftInFile > 0 && batch.size() < BATCH; left--, leftInFile--) {
                batch.add(row(Objects.requireNonNull(records)));
            }
            return Batch.of(batch);
        } catch (IOException e) {
            throw files.get(file).failure(e);
        } catch (NoSuchElementException e) {
            throw FileErrors.changed(files.get(file).name());
        }
    }

    /** The wanted names that objects may hold. */
    private List<String> nested() {
        return targets.keySet().stream()
                .filter(name ->
                        survey.alsoNested().contains(name) || !survey.columns().containsKey(name))
                .toList();
    }

    private @Nullable Object[] row(Records from) throws IOException {
        @Nullable Object[] row = new Object[wanted.size() + 1];
        row[wanted.size()] = (long) file;
        Records.Sink values = (column, value) -> {
            for (int target : targets.getOrDefault(from.names().get(column), List.of())) {
                if (value instanceof Records.Cell cell && cell.doubt() != null) {
                    throw FileErrors.unreadable(files.get(file).name(), "line " + from.line() + cell.doubt());
                }
                row[target] = readers.get(target).read(value, wanted.get(target).type());
            }
        };
        if (!wanted.isEmpty() && !from.next(values)) {
            throw new NoSuchElementException();
        }
        return row;
    }

    @Override
    public void close() {
        try {
            if (records != null) {
                records.close();
            }
        } catch (IOException e) {
            throw files.get(file).failure(e);
        }
    }
}
