package dev.crossq.engine.execution;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Rows;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Where a stage's rows go: to the caller, into a table, or into a file. It takes them in whichever form they already have. */
public interface Sink<T> {
    /** Rows that pass through Java. */
    T take(Rows rows);

    /** Rows that DuckDB can compute, since all the plan's leaves are local. */
    T take(Plan plan, List<Column> columns);

    static <T> Sink<T> of(Function<Rows, T> ofRows, BiFunction<Plan, List<Column>, T> ofPlan) {
        return new Sink<>() {
            @Override
            public T take(Rows rows) {
                return ofRows.apply(rows);
            }

            @Override
            public T take(Plan plan, List<Column> columns) {
                return ofPlan.apply(plan, columns);
            }
        };
    }
}
