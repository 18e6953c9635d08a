package dev.crossq.engine.execution;

import dev.crossq.engine.local.BatchQuery;
import dev.crossq.engine.local.Casts;
import dev.crossq.engine.local.Workspace;
import dev.crossq.engine.physical.RowSteps;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Batch;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Positions;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.type.Scalar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs row steps and partial groupings on one batch after another. */
final class BatchSteps {
    /** So many values are grouped at once. */
    private static final int VALUES_PER_GROUPING = 200_000;

    private final Workspace workspace;
    private final Casts casts;

    BatchSteps(Workspace workspace, Casts casts) {
        this.workspace = workspace;
        this.casts = casts;
    }

    /** Rows of {@code given}, which start with the columns that the steps use, as rows of {@code wanted}. */
    Rows apply(RowSteps steps, Rows rows, List<Column> given, List<Column> wanted) {
        if (steps.needsDatabase()) {
            return inDatabase(steps, rows, given, wanted);
        }
        List<Assignment> assignments = steps.steps().stream()
                .flatMap(step -> ((Plan.Project) step).assignments().stream())
                .toList();
        return assignments.isEmpty()
                ? Streams.pick(rows, given, wanted)
                : PlainColumns.add(rows, given, assignments, wanted, casts);
    }

    Rows group(RowSteps steps, Plan.Aggregate aggregate, Rows rows, List<Column> given) {
        BatchQuery query = workspace.prepare(given, batch -> aggregate.over(steps.over(batch)), aggregate.defined());
        return Streams.map(Streams.gather(rows, VALUES_PER_GROUPING / (given.size() + 1)), query::run, query::close);
    }

    /** Only the columns that the steps use go to DuckDB. Each row goes with its number, by which the results find the rest. */
    private Rows inDatabase(RowSteps steps, Rows rows, List<Column> given, List<Column> wanted) {
        Column number = Column.of("row", Scalar.LONG);
        Set<Column> computed = steps.computed();
        List<Column> used = steps.used();
        List<Column> returned = Stream.concat(
                        Stream.of(number),
                        wanted.stream().filter(computed::contains).distinct())
                .toList();
        BatchQuery query = workspace.prepare(
                Stream.concat(used.stream(), Stream.of(number)).toList(), steps::over, returned);
        Map<Column, Integer> fromDatabase = Positions.of(returned);
        Map<Column, Integer> fromInput = Positions.of(given);
        int[] sources = wanted.stream()
                .mapToInt(column -> computed.contains(column)
                        ? -Objects.requireNonNull(fromDatabase.get(column)) - 1
                        : Objects.requireNonNull(fromInput.get(column)))
                .toArray();
        return Streams.map(
                rows, batch -> merged(batch, query.run(numbered(batch, used.size())), sources), query::close);
    }

    private static Batch numbered(Batch batch, int columns) {
        List<@Nullable Object[]> sent = new ArrayList<>(batch.size());
        for (@Nullable Object[] row : batch) {
            @Nullable Object[] values = Arrays.copyOf(row, columns + 1);
            values[columns] = (long) sent.size();
            sent.add(values);
        }
        return Batch.of(sent);
    }

    /** A source that is negative counts the columns of {@code results}, from -1. */
    private static Batch merged(Batch batch, Batch results, int[] sources) {
        List<@Nullable Object[]> merged = new ArrayList<>(results.size());
        for (@Nullable Object[] result : results) {
            @Nullable Object[] row = batch.get(((Long) Objects.requireNonNull(result[0])).intValue());
            @Nullable Object[] values = new Object[sources.length];
            for (int i = 0; i < sources.length; i++) {
                values[i] = sources[i] < 0 ? result[-sources[i] - 1] : row[sources[i]];
            }
            merged.add(values);
        }
        return Batch.of(merged);
    }
}
