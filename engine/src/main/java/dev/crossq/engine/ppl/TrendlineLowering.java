package dev.crossq.engine.ppl;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Windows;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.plan.WindowSpec;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.Aliased;
import dev.crossq.grammar.ppl.SummaryCommand;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

final class TrendlineLowering implements Lowering<SummaryCommand.Trendline> {
    private static final Routine WEIGHTED_AVERAGE = Routine.sql(
            "wma",
            "list_sum(list_transform(list({0}){tail}, lambda point, weight: point * weight)) / (count({0}){tail} * (count({0}){tail} + 1) / 2)");

    @Override
    public Relation lower(SummaryCommand.Trendline trendline, Relation input, Analysis analysis) {
        Windows windows = new Windows();
        Map<String, Expr> averages = new LinkedHashMap<>();
        List<Expr> fields = new ArrayList<>();
        for (Aliased average : trendline.averages()) {
            if (!(average.expression() instanceof Expression.Call call)
                    || !call.name().matches("(?i)[sw]ma")
                    || call.arguments().size() != 2
                    || !(call.arguments().get(0) instanceof Expression.Literal literal
                            && literal.value() instanceof Long points
                            && points > 0)) {
                throw QueryException.invalid(
                        average.span(),
                        "expected a moving average of one or more points",
                        "write sma(3, field) or wma(3, field)");
            }
            Expression written = call.arguments().get(1);
            Expr field = analysis.expressions(input.scope()).analyze(written);
            fields.add(field);
            Expr number = analysis.typing().coerce(analysis.typing().asNumber(field), Scalar.DOUBLE);
            WindowSpec window =
                    new WindowSpec(List.of(), List.of(), new WindowSpec.Frame(WindowSpec.Unit.ROWS, 1 - points, 0L));
            Routine mean = call.name().equalsIgnoreCase("sma") ? Routines.FLOATING_AVG : WEIGHTED_AVERAGE;
            Expr full = new Expr.Compare(
                    Comparison.EQUAL,
                    windows.add(window, AggregateCall.countRows("points")).ref(),
                    Exprs.literal(points));
            Expr value = windows.add(window, AggregateCall.of(call.name(), Scalar.DOUBLE, mean, number))
                    .ref();
            String name = written instanceof Expression.Name path ? path.path() : analysis.textOf(written.span());
            Fields.add(
                    averages,
                    Objects.requireNonNullElse(average.alias(), name + "_trendline"),
                    Exprs.ifElse(full, value, Exprs.nullOf(Scalar.DOUBLE)));
        }
        Relation rows = input.filter(Fields.allPresent(fields))
                .sort(
                        trendline.order() == null
                                ? List.of()
                                : List.of(SortLowering.key(trendline.order(), input, analysis)));
        return rows.with(windows.plan(rows.plan())).set(averages);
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
