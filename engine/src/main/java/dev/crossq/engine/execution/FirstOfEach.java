package dev.crossq.engine.execution;

import dev.crossq.engine.analysis.Backend;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.type.Scalar;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Speeds up "the first row of each key by some order", as in {@code sort - @timestamp | dedup host}. The cluster finds
 * each key's best value, and only rows that could have one of those are read.
 */
final class FirstOfEach {
    private static final int MOST_KEYS = 20_000;
    /** Each time takes a clause of its own. */
    private static final int MOST_TIMES = 500;

    private final Backend backend;

    FirstOfEach(Backend backend) {
        this.backend = backend;
    }

    /** Null for any other plan. */
    @Nullable
    Plan narrow(Plan node) {
        if (!(node instanceof Plan.Filter filter)
                || !(filter.input() instanceof Plan.Window window)
                || !window.keepsOnlyFirstRows(filter.condition())) {
            return null;
        }
        Plan documents = window.input() instanceof Plan.Sort sort ? sort.input() : window.input();
        List<SortKey> order = !window.spec().order().isEmpty()
                ? window.spec().order()
                : window.input() instanceof Plan.Sort sort ? sort.keys() : List.of();
        if (order.isEmpty() || !Lookahead.isPlainScan(documents) || !Lookahead.isRepeatable(window)) {
            return null;
        }
        SortKey first = order.get(0);
        if (!(first.value() instanceof Expr.Ref)
                || !(first.value().type().isNumeric() || first.value().type() == Scalar.TIMESTAMP)) {
            return null;
        }
        AggregateCall best = AggregateCall.of(
                "best", first.value().type(), first.descending() ? Routines.MAX : Routines.MIN, first.value());
        Plan groups = new Plan.Aggregate(
                documents,
                window.spec().partition().stream()
                        .map(key -> Assignment.of("key", key))
                        .toList(),
                List.of(best),
                true);
        List<@Nullable Object[]> rows = backend.run(new Plan.Limit(groups, 0, MOST_KEYS + 1), List.of(best.column()))
                .toList();
        if (rows.size() > MOST_KEYS) {
            return node;
        }
        List<Object> values = rows.stream()
                .map(row -> row[0])
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        Expr isBest = values.size() > MOST_TIMES && first.value().type() == Scalar.TIMESTAMP
                ? noWorse(first, values)
                : new Expr.In(first.value(), values);
        boolean nullsMayWin = first.nullsFirst() || rows.stream().anyMatch(row -> row[0] == null);
        Plan candidates = new Plan.Filter(
                window.input(), nullsMayWin ? Exprs.or(isBest, new Expr.IsNull(first.value())) : isBest);
        return new Plan.Filter(window.mapInputs(unused -> candidates), filter.condition());
    }

    private static Expr noWorse(SortKey key, List<Object> times) {
        List<Instant> sorted = times.stream().map(Instant.class::cast).sorted().toList();
        Expr worst = new Expr.Literal(
                sorted.get(key.descending() ? 0 : sorted.size() - 1),
                key.value().type());
        return new Expr.Compare(
                key.descending() ? Comparison.GREATER_OR_EQUAL : Comparison.LESS_OR_EQUAL, key.value(), worst);
    }
}
