package dev.crossq.engine.ppl.pivot;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Windows;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.plan.TimeSpan;
import dev.crossq.engine.plan.WindowSpec;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Gives each series of a chart a cell in every bucket, from the chart's first to its last. */
final class EmptyBuckets {
    private static final long MOST_BUCKETS = 1_000_000;

    /** Clocks change by no less, so a step of this length passes over no bucket. */
    private static final Duration LONGEST_STEP = Duration.ofMinutes(30);

    private EmptyBuckets() {}

    /**
     * Each cell is repeated for the buckets up to the next one of its series, and the first also for those before it.
     *
     * @param cells the time, any series, and then the values
     * @param fills what each value is in an empty bucket
     */
    static Relation filled(Relation cells, TimeSpan span, List<Expr> fills) {
        List<Expr> given = cells.scope().columns().stream().map(Column::ref).toList();
        int keys = given.size() - fills.size();
        Expr time = given.get(0);
        List<Expr> series = given.subList(1, keys);
        Windows windows = new Windows();
        WindowSpec chart = WindowSpec.partitionedBy(List.of());
        AggregateCall earliest = AggregateCall.of("earliest", time.type(), Routines.MIN, time);
        Expr first = windows.add(chart, earliest).ref();
        Expr last = windows.add(chart, AggregateCall.of("last", time.type(), Routines.MAX, time))
                .ref();
        Expr previous = neighbour(windows, series, time, -1);
        Expr next = neighbour(windows, series, time, 1);
        Routine buckets = Routine.java(
                "buckets of " + span,
                in -> between(in.instant(0), in.instant(1), in.get(2).equals(true), span));
        Column bucket = Column.of("bucket", Scalar.TIMESTAMP);
        Expr times = buckets.call(
                new Type.Array(Scalar.TIMESTAMP),
                Exprs.ifElse(new Expr.IsNull(previous), first, time),
                Exprs.coalesce(next, last),
                new Expr.IsNull(next));
        List<Expr> values = new ArrayList<>(List.of(bucket.ref()));
        values.addAll(series);
        Expr own = new Expr.Compare(Comparison.EQUAL, bucket.ref(), time);
        for (int i = 0; i < fills.size(); i++) {
            values.add(Exprs.ifElse(own, given.get(keys + i), fills.get(i)));
        }
        return cells.with(new Plan.Unnest(windows.plan(cells.plan()), times, bucket, false))
                .select(cells.scope().names(), values);
    }

    private static Expr neighbour(Windows windows, List<Expr> series, Expr time, long distance) {
        WindowSpec beside = new WindowSpec(
                series,
                List.of(SortKey.of(time, false)),
                new WindowSpec.Frame(WindowSpec.Unit.ROWS, distance, distance));
        return windows.add(beside, AggregateCall.of("neighbour", time.type(), Routines.MIN, time))
                .ref();
    }

    private static List<Instant> between(Instant from, Instant to, boolean inclusive, TimeSpan span) {
        if (Duration.between(from, to).dividedBy(span.length()) > MOST_BUCKETS) {
            throw QueryException.invalid(
                    null,
                    "cont=true would fill over a million buckets in one gap",
                    "use a longer span, or a shorter time");
        }
        boolean clocksChange = !span.zone().getRules().isFixedOffset();
        Duration step = clocksChange && span.length().compareTo(LONGEST_STEP) > 0 ? LONGEST_STEP : span.length();
        List<Instant> starts = new ArrayList<>(List.of(from));
        for (Instant at = from; at.isBefore(to); ) {
            at = span.unit().isTimeBased()
                    ? at.plus(step)
                    : at.atZone(span.zone()).plus(span.amount(), span.unit()).toInstant();
            Instant start = span.start(at);
            if (start.isAfter(starts.get(starts.size() - 1)) && start.isBefore(to)) {
                starts.add(start);
            }
        }
        if (inclusive && to.isAfter(from)) {
            starts.add(to);
        }
        return starts;
    }
}
