package dev.crossq.engine.physical.shortcut;

import dev.crossq.engine.optimize.Inlining;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Deferred;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Linear;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.Probe;
import dev.crossq.engine.plan.SortKey;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Speeds up the first few rows by arithmetic on a field, as in {@code eval kb = bytes / 1024 | sort - kb | head 5}. The
 * cluster sorts by the field to find the last value that makes it, and only rows that reach that value are read.
 */
final class TopThreshold implements Shortcut {
    private static final long MOST_ROWS = 10_000;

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
        Expr ranked = value;
        Plan leading = Plan.Project.adding(
                new Plan.Limit(byField, 0, limit.end()), List.of(Assignment.of("threshold", ranked)));
        Probe probe = new Probe(
                "the last value that makes the top " + limit.end(), leading, leading.defined(), List.of(node));
        return Deferred.plan(probe, node.outputs(), () -> node, answer -> {
            // All the leading rows are read, so that they are the proof that enough rows reach the threshold.
            List<@Nullable Object[]> rows = answer.toList();
            Object threshold = rows.size() < limit.end() ? null : rows.get(rows.size() - 1)[0];
            if (threshold == null || !isMonotonic(rows, first.descending())) {
                return node;
            }
            Expr reaches = new Expr.Compare(
                    first.descending() ? Comparison.GREATER_OR_EQUAL : Comparison.LESS_OR_EQUAL,
                    ranked,
                    new Expr.Literal(threshold, ranked.type()));
            Plan candidates = new Plan.Filter(
                    sort.input(), first.nullsFirst() ? Exprs.or(reaches, new Expr.IsNull(linear.column())) : reaches);
            return limit.mapInputs(unused -> sort.mapInputs(below -> candidates));
        });
    }

    private static boolean isMonotonic(List<@Nullable Object[]> rows, boolean descending) {
        double[] values = rows.stream()
                .mapToDouble(row -> row[0] instanceof Number number ? number.doubleValue() : Double.NaN)
                .toArray();
        return IntStream.range(1, values.length)
                .allMatch(i -> descending ? values[i - 1] >= values[i] : values[i - 1] <= values[i]);
    }
}
