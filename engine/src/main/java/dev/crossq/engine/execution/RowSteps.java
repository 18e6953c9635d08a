package dev.crossq.engine.execution;

import dev.crossq.engine.local.Casts;
import dev.crossq.engine.local.Workspace;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.Positions;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.type.Scalar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Filters, projections and unnestings in a row, applied to one batch at a time. Only the columns that they use go to
 * DuckDB and back; steps that merely copy, cast or add constants stay in Java.
 */
final class RowSteps {
    /** Lowest first. */
    private final List<Plan> steps = new ArrayList<>();

    private final Plan input;
    private final List<Column> inputColumns;
    private final List<Column> columns;
    private final Set<Column> computed = new HashSet<>();
    private final List<Column> used;

    RowSteps(Plan top, List<Column> columns) {
        Plan node = top;
        for (; Plans.isRowByRow(node); node = node.inputs().get(0)) {
            Plan step = node instanceof Plan.Project project
                    ? new Plan.Project(
                            project.input(),
                            project.assignments().stream()
                                    .filter(assignment -> !assignment
                                            .value()
                                            .equals(assignment.column().ref()))
                                    .toList(),
                            true)
                    : node;
            steps.add(0, step);
            computed.addAll(step.defined());
        }
        this.input = node;
        this.columns = columns;
        this.used = Exprs.columns(steps.stream()
                        .flatMap(step -> step.expressions().stream())
                        .toList())
                .stream()
                .filter(column -> !computed.contains(column))
                .toList();
        this.inputColumns = Stream.concat(used.stream(), columns.stream().filter(column -> !computed.contains(column)))
                .distinct()
                .toList();
    }

    Plan input() {
        return input;
    }

    List<Column> inputColumns() {
        return inputColumns;
    }

    boolean needsDatabase() {
        return !steps.stream()
                .allMatch(step -> step instanceof Plan.Project
                        && step.expressions().stream().allMatch(PlainColumns::isPlain));
    }

    Rows apply(Rows rows, Workspace workspace, Casts casts) {
        if (needsDatabase()) {
            return Streams.map(rows, batch -> batch.isEmpty() ? batch : inDatabase(batch, workspace));
        }
        List<Assignment> assignments = steps.stream()
                .flatMap(step -> ((Plan.Project) step).assignments().stream())
                .toList();
        return PlainColumns.add(rows, inputColumns, assignments, columns, casts);
    }

    /** Each row goes with its number, by which the results find the values that stayed behind. */
    private List<@Nullable Object[]> inDatabase(List<@Nullable Object[]> batch, Workspace workspace) {
        Column number = Column.of("row", Scalar.LONG);
        List<@Nullable Object[]> sent = new ArrayList<>(batch.size());
        for (@Nullable Object[] row : batch) {
            @Nullable Object[] values = Arrays.copyOf(row, used.size() + 1);
            values[used.size()] = (long) sent.size();
            sent.add(values);
        }
        Plan plan =
                new Plan.Values(Stream.concat(used.stream(), Stream.of(number)).toList(), sent);
        for (Plan step : steps) {
            Plan below = plan;
            plan = step.mapInputs(unused -> below);
        }
        List<Column> returned = Stream.concat(
                        Stream.of(number),
                        columns.stream().filter(computed::contains).distinct())
                .toList();
        Map<Column, Integer> fromDatabase = Positions.of(returned);
        Map<Column, Integer> fromInput = Positions.of(inputColumns);
        int[] sources = columns.stream()
                .mapToInt(column -> computed.contains(column)
                        ? -Objects.requireNonNull(fromDatabase.get(column)) - 1
                        : Objects.requireNonNull(fromInput.get(column)))
                .toArray();
        List<@Nullable Object[]> results = workspace.run(plan, returned).toList();
        results.replaceAll(result -> {
            @Nullable Object[] row = batch.get(((Long) Objects.requireNonNull(result[0])).intValue());
            @Nullable Object[] values = new Object[sources.length];
            for (int i = 0; i < sources.length; i++) {
                values[i] = sources[i] < 0 ? result[-sources[i] - 1] : row[sources[i]];
            }
            return values;
        });
        return results;
    }
}
