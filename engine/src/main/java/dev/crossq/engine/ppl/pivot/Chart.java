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
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.Aliased;
import dev.crossq.grammar.ppl.Options;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Aggregates by up to two axes: rows, then series. It gives a row for each pair that has data, unless empty buckets are to be filled. */
record Chart(List<Aliased> aggregates, List<Axis> axes, Options options, Relation input, Analysis analysis) {
    private static final Map<String, Long> RATE_SECONDS =
            Map.of("per_second", 1L, "per_minute", 60L, "per_hour", 3_600L, "per_day", 86_400L);

    /** The aggregates that give 0 for no rows. */
    private static final Set<String> COUNTS =
            Set.of("count", "c", "dc", "distinct_count", "distinct_count_approx", "estdc");

    /** The span is that of an axis of time. */
    record Axis(String name, Expr value, @Nullable TimeSpan span) {
        static Axis ofTime(String name, Expr time, TimeSpan span, Typing typing) {
            return new Axis(name, GroupingFunctions.ofTime(typing, time, span), span);
        }
    }

    Relation draw() {
        Series series = new Series(options, analysis);
        List<Expression> measured = aggregates.stream()
                .map(Aliased::expression)
                .map(written -> perSeconds(written) != null ? sumOf((Expression.Call) written) : written)
                .toList();
        Relation cells = cells(
                measured,
                axes,
                axes.size() == 2 && !series.keepsNull()
                        ? Exprs.notNull(axes.get(1).value())
                        : Exprs.TRUE);
        if (axes.size() == 2) {
            Expr key = Typing.spread(axes.get(1).value());
            cells = series.limit(
                    cells, mergers(measured), others -> cells(measured, axes.subList(0, 1), new Expr.In(key, others)));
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
        if (options.flag("cont", false)) {
            List<Expr> fills = new ArrayList<>();
            for (Aliased aggregate : aggregates) {
                Type type =
                        cells.scope().columns().get(axes.size() + fills.size()).type();
                fills.add(
                        COUNTS.contains(nameOf(aggregate.expression())) || perSeconds(aggregate.expression()) != null
                                ? analysis.typing().coerce(Exprs.literal(0), type)
                                : Exprs.nullOf(type));
            }
            cells = EmptyBuckets.filled(
                    cells, Objects.requireNonNull(axes.get(0).span()), fills);
        }
        List<Expr> given = cells.scope().columns().stream().map(Column::ref).toList();
        List<String> names = new ArrayList<>(axes.stream().map(Axis::name).toList());
        List<Expr> values = new ArrayList<>(given.subList(0, axes.size()));
        List<SortKey> order = values.stream().map(key -> SortKey.of(key, false)).toList();
        for (Aliased aggregate : aggregates) {
            Long perSeconds = perSeconds(aggregate.expression());
            Expr value = given.get(values.size());
            values.add(perSeconds == null ? value : rate(aggregate, value, given.get(0), perSeconds));
            names.add(new Operands(input.scope(), analysis).label(aggregate));
        }
        return cells.sort(order).select(names, values);
    }

    private static String nameOf(Expression aggregate) {
        return aggregate instanceof Expression.Call call ? call.name().toLowerCase(Locale.ROOT) : "";
    }

    private static @Nullable Long perSeconds(Expression aggregate) {
        return RATE_SECONDS.get(nameOf(aggregate));
    }

    private static Expression sumOf(Expression.Call rate) {
        if (rate.arguments().size() != 1) {
            throw QueryException.invalid(
                    rate.span(), rate.name() + " takes one field", "to count rows, write " + rate.name() + "(1)");
        }
        return new Expression.Call(rate.span(), "sum", rate.arguments());
    }

    /** The keys and then the aggregates, of the rows that pass and have both a first key and something to aggregate. */
    private Relation cells(List<Expression> measured, List<Axis> keys, Expr condition) {
        Aggregation groups = new Aggregation(analysis, input.scope());
        List<Expr> values = new ArrayList<>();
        keys.forEach(axis -> values.add(
                groups.groupBy(axis.name(), Typing.spread(axis.value())).ref()));
        for (Expression aggregate : measured) {
            Expr value = groups.grouped(groups.analyzer().analyze(aggregate));
            if (groups.keyColumns().containsAll(Exprs.columns(value))) {
                throw QueryException.invalid(
                        aggregate.span(), "expected an aggregate", "write, for instance, count() or avg(field)");
            }
            values.add(value);
        }
        Plan.Aggregate grouping = (Plan.Aggregate) groups.plan(input.plan());
        List<Expr> required = new ArrayList<>(List.of(condition));
        if (!keys.isEmpty()) {
            required.add(Operands.isPresent(keys.get(0).value()));
            grouping.calls().get(0).arguments().stream()
                    .limit(measured.size() == 1 ? 1 : 0)
                    .filter(Expr.Ref.class::isInstance)
                    .forEach(field -> required.add(Exprs.notNull(field)));
        }
        return new Relation(
                        grouping.over(input.filter(Exprs.and(required)).plan()),
                        input.scope().closed(List.of()))
                .select(Series.names(values.size()), values);
    }

    /** For each aggregate, the one that joins its results; null if for some only the rows themselves can tell. */
    private static @Nullable List<String> mergers(List<Expression> measured) {
        List<String> mergers = new ArrayList<>();
        for (Expression aggregate : measured) {
            String name = aggregate instanceof Expression.Call call && call.distinct() ? "" : nameOf(aggregate);
            switch (name) {
                case "count", "c", "sum" -> mergers.add("sum");
                case "min", "max" -> mergers.add(name);
                default -> {
                    return null;
                }
            }
        }
        return mergers;
    }

    private Expr rate(Aliased aggregate, Expr sum, Expr start, long perSeconds) {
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
