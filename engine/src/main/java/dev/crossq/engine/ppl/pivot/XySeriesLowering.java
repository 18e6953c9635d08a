package dev.crossq.engine.ppl.pivot;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Aggregation;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.PivotCommand;
import dev.crossq.grammar.ppl.Word;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

public final class XySeriesLowering implements Lowering<PivotCommand.XySeries> {
    @Override
    public Relation lower(PivotCommand.XySeries series, Relation input, Analysis analysis) {
        Options options = CommandOptions.read(series.options(), analysis, "xyseries", "sep", "format");
        if (options.get("format") != null) {
            CommandOptions.warnUnused(options, analysis, "beside format", "sep");
        }
        String format = options.text("format", "$AGG$" + options.text("sep", ": ") + "$VAL$");
        Operands operands = new Operands(input.scope(), analysis);
        Expr key = analysis.typing().coerce(Typing.spread(operands.field(series.y())), Scalar.KEYWORD);
        Aggregation groups = new Aggregation(analysis, input.scope());
        Map<String, Expr> fields = new LinkedHashMap<>();
        fields.put(
                series.x().path(),
                groups.groupBy(series.x().path(), operands.field(series.x())).ref());
        for (Expression.Name data : series.data()) {
            Expr cell = Typing.spread(operands.field(data));
            for (Word word : series.values()) {
                String value = operands.constant(word);
                String name = format.replace("$AGG$", data.path()).replace("$VAL$", value);
                AggregateCall call = AggregateCall.of(name, cell.type(), Routines.MAX, cell)
                        .where(new Expr.Compare(Comparison.EQUAL, key, Exprs.literal(value)));
                if (fields.put(name, groups.add(call).ref()) != null) {
                    throw QueryException.invalid(
                            word.span(),
                            "two columns would be named '" + name + "'",
                            "list each value once, and have both $AGG$ and $VAL$ in the format");
                }
            }
        }
        return new Relation(groups.planInKeyOrder(input.plan()), input.scope().closed(List.of())).set(fields);
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                new CommandHelp(
                        "xyseries",
                        "xyseries [sep=TEXT] [format=TEXT] ROW_FIELD COLUMN_FIELD in (VALUE, ...) DATA_FIELD, ...",
                        "Gives a row for each value of the first field, and a column for each listed value of the second. In format, $AGG$ is the data field and $VAL$ the value.",
                        "source=logs | stats count() as n by service, method | xyseries service method in (\"GET\", \"POST\") n"));
    }
}
