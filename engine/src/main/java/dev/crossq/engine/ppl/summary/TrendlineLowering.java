package dev.crossq.engine.ppl.summary;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Windows;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.plan.WindowSpec;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Fields;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.row.SortLowering;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.Aliased;
import dev.crossq.grammar.ppl.SummaryCommand;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

public final class TrendlineLowering implements Lowering<SummaryCommand.Trendline> {
    private static final Routine WEIGHTED_AVERAGE = Routine.sql(
            "wma",
            "list_sum(list_transform(list({0}){tail}, lambda point, weight: point * weight)) / (count({0}){tail} * (count({0}){tail} + 1) / 2)");

    /** That average gathers a list for each row, so past this many points it is worked out from a covariance. */
    private static final long MOST_GATHERED = 64;

    private static final Routine COVARIANCE = Routine.sql("covar_pop", "covar_pop({0}, {1})");

    @Override
    public Relation lower(SummaryCommand.Trendline trendline, Relation input, Analysis analysis) {
        Windows windows = new Windows();
        Column position = Column.of("position", Scalar.LONG);
        Map<String, Expr> averages = new LinkedHashMap<>();
        List<Expr> fields = new ArrayList<>();
        for (Aliased written : trendline.averages()) {
            Average average = Average.of(written);
            Expr field = analysis.expressions(input.scope()).analyze(average.field);
            fields.add(field);
            String name =
                    average.field instanceof Expression.Name path ? path.path() : analysis.textOf(average.field.span());
            Fields.add(
                    averages,
                    Objects.requireNonNullElse(written.alias(), name + "_trendline"),
                    average.over(
                            analysis.typing().coerce(analysis.typing().asNumber(field), Scalar.DOUBLE),
                            position,
                            windows));
        }
        Relation rows = input.filter(Fields.allPresent(fields))
                .sort(
                        trendline.order() == null
                                ? List.of()
                                : List.of(SortLowering.key(trendline.order(), input, analysis)))
                .numbered(position, List.of());
        return rows.with(windows.plan(rows.plan())).set(averages);
    }

    private record Average(boolean weighted, long points, Expression field) {

        static Average of(Aliased written) {
            if (written.expression() instanceof Expression.Call call
                    && call.name().matches("(?i)[sw]ma")
                    && call.arguments().size() == 2
                    && call.arguments().get(0) instanceof Expression.Literal literal
                    && literal.value() instanceof Long points
                    && points > 0) {
                return new Average(
                        call.name().equalsIgnoreCase("wma"),
                        points,
                        call.arguments().get(1));
            }
            throw QueryException.invalid(
                    written.span(),
                    "expected a moving average of one or more points",
                    "write sma(3, field) or wma(3, field)");
        }

        /** Null until there are enough points. */
        Expr over(Expr number, Column position, Windows windows) {
            WindowSpec window =
                    new WindowSpec(List.of(), List.of(), new WindowSpec.Frame(WindowSpec.Unit.ROWS, 1 - points, 0L));
            boolean gathers = weighted && points <= MOST_GATHERED;
            Expr value = windows.add(
                            window,
                            AggregateCall.of(
                                    gathers ? "wma" : "sma",
                                    Scalar.DOUBLE,
                                    gathers ? WEIGHTED_AVERAGE : Routines.FLOATING_AVG,
                                    number))
                    .ref();
            if (weighted && !gathers) {
                Expr trend = windows.add(
                                window, AggregateCall.of("trend", Scalar.DOUBLE, COVARIANCE, number, position.ref()))
                        .ref();
                value = Routine.sql("weighted", "{0} + 2 * {1} / {2}")
                        .call(Scalar.DOUBLE, value, trend, Exprs.literal(points + 1.0));
            }
            Expr full = new Expr.Compare(Comparison.GREATER_OR_EQUAL, position.ref(), Exprs.literal(points));
            return Exprs.ifElse(full, value, Exprs.nullOf(Scalar.DOUBLE));
        }
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "trendline",
                "trendline [sort [+|-] FIELD] (sma|wma)(POINTS, FIELD) [as NAME] ...",
                "Adds simple or weighted moving averages, null until there are enough points. Rows in which the field is null are dropped.",
                "source=logs | stats count() as n by span(@timestamp, 1h) | trendline sma(3, n) as smooth | head 6"));
    }
}
