package dev.crossq.engine.execution;

import dev.crossq.engine.analysis.Backend;
import dev.crossq.engine.optimize.Inlining;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Linear;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.SortKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Speeds up the first few rows by arithmetic on a field, as in {@code eval kb = bytes / 1024 | sort - kb | head 5}. The
 * cluster sorts by the field to find the last value that makes it, and only rows that reach that value are read.
 */
final class TopThreshold implements Shortcut {
    private static final long MOST_ROWS = 10_000;

    private final Backend backend;

    TopThreshold(Backend backend) {
        this.backend = backend;
    }

    @Override
    public @Nullable Plan apply(Plan node) {
        if (!(node instanceof Plan.Limit limit)
                || limit.end() > MOST_ROWS
                || !(limit.input() instanceof Plan.Sort sort)
                || !Plans.isRepeatable(sort)) {
            return null;
        }
        SortKey first = sort.keys().get(0);
        Expr value = first.value();
        Plan documents = sort.input();
        for (; documents instanceof Plan.Project project; documents = project.input()) {
            value = Inlining.below(project, value);
            if (value == null) {
                return null;
            }
        }
        Linear linear = value instanceof Expr.Call && Plans.isPlainScan(documents) ? Linear.of(value) : null;
        if (linear == null) {
            return null;
        }
        Plan byField = new Plan.Sort(
                documents, List.of(new SortKey(linear.column(), first.descending() == (linear.scale() > 0), false)));
        Plan last = Plan.Project.adding(
                new Plan.Limit(byField, limit.end() - 1, 1), List.of(Assignment.of("threshold", value)));
        List<@Nullable Object[]> rows = backend.run(last, last.defined()).toList();
        if (rows.isEmpty() || rows.get(0)[0] == null) {
            return null;
        }
        Expr reaches = new Expr.Compare(
                first.descending() ? Comparison.GREATER_OR_EQUAL : Comparison.LESS_OR_EQUAL,
                value,
                new Expr.Literal(rows.get(0)[0], value.type()));
        Plan candidates = new Plan.Filter(
                sort.input(), first.nullsFirst() ? Exprs.or(reaches, new Expr.IsNull(linear.column())) : reaches);
        return limit.mapInputs(unused -> sort.mapInputs(below -> candidates));
    }
}
