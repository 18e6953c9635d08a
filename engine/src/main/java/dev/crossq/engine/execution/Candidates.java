package dev.crossq.engine.execution;

import dev.crossq.engine.analysis.Backend;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.type.Scalar;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values of a column that are few enough to be written into a query.
 *
 * @param values those that are not null
 */
record Candidates(List<Object> values, boolean hasNull) {
    /** Null if the plan has more than {@code most} rows. */
    static @Nullable Candidates read(Plan plan, Column column, int most, Backend backend) {
        List<@Nullable Object[]> rows =
                backend.run(new Plan.Limit(plan, 0, most + 1L), List.of(column)).toList();
        List<Object> values =
                rows.stream().map(row -> row[0]).filter(Objects::nonNull).toList();
        return rows.size() > most ? null : new Candidates(values, values.size() < rows.size());
    }

    /** What {@code value IN (…)} gives. */
    Expr contain(Expr value) {
        Expr among = new Expr.In(value, values);
        return hasNull ? Exprs.or(among, Exprs.nullOf(Scalar.BOOLEAN)) : values.isEmpty() ? Exprs.FALSE : among;
    }
}
