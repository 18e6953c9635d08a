package dev.crossq.engine.ppl.pivot;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Aggregation;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.function.GroupingFunctions;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.plan.TimeSpan;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.Aliased;
import dev.crossq.grammar.ppl.Options;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One aggregate by up to two axes: rows, then series. It gives a row for each pair that has data. */
record Chart(Aliased aggregate, List<Axis> axes, Options options, Relation input, Analysis analysis) {
    private static final Map<String, Long> RATE_SECONDS =
            Map.of("per_second", 1L, "per_minute", 60L, "per_hour", 3_600L, "per_day", 86_400L);

    /** The span is that of an axis of time. */
    record Axis(String name, Expr value, @Nullable TimeSpan span) {
        static Axis ofTime(String name, Expr time, TimeSpan span, Typing typing) {
            return new Axis(name, GroupingFunctions.ofTime(typing, time, span), span);
        }
    }

    Relation draw() {
        Series series = new Series(options, analysis);
        Long perSeconds = aggregate.expression() instanceof Expression.Call call
                ? RATE_SECONDS.get(call.name().toLowerCase(Locale.ROOT))
                : null;
        Expression measured = perSeconds != null && aggregate.expression() instanceof Expression.Call call
                ? sumOf(call)
                : aggregate.expression();
        Relation cells = cells(
                measured,
                axes,
                axes.size() == 2 && !series.keepsNull()
                        ? Exprs.notNull(axes.get(1).value())
                        : Exprs.TRUE);
        if (axes.size() == 2) {
            Expr key = Typing.spread(axes.get(1).value());
            cells = series.limit(
                    cells, merger(measured), others -> cells(measured, axes.subList(0, 1), new Expr.In(key, others)));
        } else {
            CommandOptions.warnUnused(
                    options,
                    analysis,
                    "without a field to split the series by",
                    "limit",
                    "useother",
                    "usenull",
                    "nullstr",
                    "otherstr");
        }
        List<Expr> values = new ArrayList<>(
                cells.scope().columns().stream().map(Column::ref).toList());
        List<SortKey> order = values.stream()
                .limit(axes.size())
                .map(key -> SortKey.of(key, false))
                .toList();
        if (perSeconds != null) {
            values.set(axes.size(), rate(values.get(axes.size()), values.get(0), perSeconds));
        }
        return cells.sort(order)
                .select(
                        Stream.concat(
                                        axes.stream().map(Axis::name),
                                        Stream.of(new Operands(input.scope(), analysis).label(aggregate)))
                                .toList(),
                        values);
    }

    private static Expression sumOf(Expression.Call rate) {
        if (rate.arguments().size() != 1) {
            throw QueryException.invalid(
                    rate.span(), rate.name() + " takes one field", "to count rows, write " + rate.name() + "(1)");
        }
        return new Expression.Call(rate.span(), "sum", rate.arguments());
    }

    /** The keys and then the aggregate, of the rows that pass and have both a first key and something to aggregate. */
    private Relation cells(Expression measured, List<Axis> keys, Expr condition) {
        Aggregation groups = new Aggregation(analysis, input.scope());
        List<Expr> values = new ArrayList<>();
        keys.forEach(axis -> values.add(
                groups.groupBy(axis.name(), Typing.spread(axis.value())).ref()));
        values.add(groups.grouped(groups.analyzer().analyze(measured)));
        Plan.Aggregate grouping = (Plan.Aggregate) groups.plan(input.plan());
        if (grouping.calls().isEmpty()) {
            throw QueryException.invalid(
                    aggregate.span(), "expected an aggregate", "write, for instance, count() or avg(field)");
        }
        List<Expr> required = new ArrayList<>(List.of(condition));
        if (!keys.isEmpty()) {
            required.add(Operands.isPresent(keys.get(0).value()));
            grouping.calls().get(0).arguments().stream()
                    .limit(1)
                    .filter(Expr.Ref.class::isInstance)
                    .forEach(field -> required.add(Exprs.notNull(field)));
        }
        return new Relation(
                        grouping.over(input.filter(Exprs.and(required)).plan()),
                        input.scope().closed(List.of()))
                .select(Series.NAMES.subList(Series.NAMES.size() - values.size(), Series.NAMES.size()), values);
    }

    /** The aggregate that joins results of this one, or null if only the rows themselves can tell. */
    private static @Nullable String merger(Expression measured) {
        String name = measured instanceof Expression.Call call && !call.distinct()
                ? call.name().toLowerCase(Locale.ROOT)
                : "";
        return switch (name) {
            case "count", "c", "sum" -> "sum";
            case "min", "max" -> name;
            default -> null;
        };
    }

    private Expr rate(Expr sum, Expr start, long perSeconds) {
        TimeSpan span = axes.isEmpty() ? null : axes.get(0).span();
        if (span == null) {
            throw QueryException.invalid(aggregate.span(), "a rate needs buckets of time", "use it in timechart");
        }
        Expr millis = span.unit().isTimeBased() || span.isUniform()
                ? Exprs.literal(span.length().toMillis())
                : Routine.java("length of " + span, in -> {
                            ZonedDateTime from = in.instant(0).atZone(span.zone());
                            return Duration.between(from, from.plus(span.amount(), span.unit()))
                                    .toMillis();
                        })
                        .call(Scalar.LONG, analysis.typing().coerce(start, Scalar.TIMESTAMP));
        return analysis.arithmetic()
                .divide(analysis.arithmetic().multiply(sum, Exprs.literal(perSeconds * 1000.0)), millis);
    }
}
