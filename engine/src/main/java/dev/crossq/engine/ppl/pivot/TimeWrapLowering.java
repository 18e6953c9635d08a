package dev.crossq.engine.ppl.pivot;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.TimeSpan;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.bin.TimeBins;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.PivotCommand;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class TimeWrapLowering implements Lowering<PivotCommand.TimeWrap> {
    @Override
    public Relation lower(PivotCommand.TimeWrap wrap, Relation input, Analysis analysis) {
        Options options = CommandOptions.read(wrap.options(), analysis, "timewrap", "align", "series", "time_format");
        boolean toEnd = options.choice("align", "end", "end", "now").equals("end");
        boolean relative =
                options.choice("series", "relative", "relative", "short").equals("relative");
        CommandOptions.refuse(
                options,
                "time_format",
                "is not supported",
                "columns are named by their distance: use series=relative or series=short");
        TimeSpan span = TimeBins.length(
                CommandOptions.bound(wrap.length(), analysis), analysis.typing().zone());
        if (span.unit().compareTo(ChronoUnit.WEEKS) > 0 || span.unit() == ChronoUnit.MILLIS) {
            throw QueryException.invalid(
                    wrap.length().span(), "timewrap counts in seconds, minutes, hours, days or weeks");
        }
        NavigableMap<Instant, @Nullable Object> points = points(input, analysis);
        List<Scope.Field> fields = input.scope().visible();
        List<Column> columns = new ArrayList<>(List.of(Column.of(fields.get(0).name(), Scalar.TIMESTAMP)));
        if (points.isEmpty()) {
            return Relation.values(columns, List.of(), input.scope().outer());
        }
        Instant reference = (toEnd ? upperBound(input, analysis) : Optional.<Instant>empty())
                .orElse(analysis.typing().now());
        Periods periods = new Periods(span, points.navigableKeySet(), reference);
        Map<Long, Integer> positions = new HashMap<>();
        for (Instant time : points.keySet()) {
            long period = periods.numberOf(time);
            if (positions.putIfAbsent(period, columns.size()) == null) {
                String suffix = relative ? name(period, span) : "s" + period * span.amount();
                columns.add(Column.of(
                        fields.get(1).name() + "_" + suffix, fields.get(1).type()));
            }
        }
        if (positions.size() > TransposeLowering.MOST_COLUMNS) {
            throw QueryException.invalid(
                    wrap.length().span(),
                    "this gives " + positions.size() + " periods, and the most is " + TransposeLowering.MOST_COLUMNS,
                    "wrap by a longer time");
        }
        Map<Long, @Nullable Object[]> rows = new TreeMap<>();
        points.forEach((time, value) -> {
            @Nullable Object[] row = rows.computeIfAbsent(periods.placeOf(time), unused -> new Object[columns.size()]);
            row[0] = periods.movedToLast(time);
            row[Objects.requireNonNull(positions.get(periods.numberOf(time)))] = value;
        });
        return Relation.values(
                columns, new ArrayList<>(rows.values()), input.scope().outer());
    }

    /** Runs the timechart, and gives its value at each time. */
    private static NavigableMap<Instant, @Nullable Object> points(Relation input, Analysis analysis) {
        List<Column> columns = input.scope().columns();
        if (columns.size() != 2
                || !(columns.get(0).type().isTimestamp() || columns.get(0).type() == Scalar.DATE)) {
            throw QueryException.invalid("timewrap must follow a timechart that has no BY");
        }
        NavigableMap<Instant, @Nullable Object> points = new TreeMap<>();
        analysis.rowsThatNameColumns(input).forEach(row -> {
            Object start =
                    row[0] == null ? null : analysis.typing().conversions().convert(row[0], Scalar.TIMESTAMP_NANOS);
            if (!(start instanceof Instant time) || points.containsKey(time)) {
                throw QueryException.invalid("timewrap must follow a timechart, which gives one row for each time");
            }
            points.put(time, row[1]);
        });
        return points;
    }

    private static String name(long period, TimeSpan span) {
        String units = span.unit().toString().toLowerCase(Locale.ROOT);
        String unit = units.substring(0, units.length() - 1);
        long distance = Math.abs(period) * span.amount();
        return period == 0
                ? "latest_" + unit
                : distance + (distance == 1 ? unit : units) + (period > 0 ? "_before" : "_after");
    }

    /** The earliest constant that a filter of the input holds the charted time below. */
    private static Optional<Instant> upperBound(Relation input, Analysis analysis) {
        String time = input.scope().names().get(0);
        return Plans.nodes(input.plan()).stream()
                .flatMap(node -> node instanceof Plan.Filter filter
                        ? Exprs.conjuncts(filter.condition()).stream()
                        : Stream.empty())
                .flatMap(term ->
                        term instanceof Expr.Compare compare ? Stream.of(compare, compare.mirrored()) : Stream.empty())
                .filter(compare ->
                        compare.comparison() == Comparison.LESS || compare.comparison() == Comparison.LESS_OR_EQUAL)
                .filter(compare -> compare.left() instanceof Expr.Ref ref
                        && ref.column().name().equals(time))
                .map(Expr.Compare::right)
                .filter(bound -> Exprs.columns(bound).isEmpty() && !Exprs.hasSubquery(bound))
                .flatMap(bound -> analysis.constant(bound, "the end").value() instanceof Instant end
                        ? Stream.of(end)
                        : Stream.empty())
                .min(Comparator.naturalOrder());
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "timewrap",
                "timewrap LENGTH [align=end|now] [series=relative|short]",
                "Lays the periods of a timechart side by side, a column for each. They are named by how far they lie before the end of the searched time, or before now.",
                "source=logs | timechart span=6h count() | timewrap 1day"));
    }
}
