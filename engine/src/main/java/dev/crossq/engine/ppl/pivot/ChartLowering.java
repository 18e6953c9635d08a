package dev.crossq.engine.ppl.pivot;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.function.GroupingFunctions;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.engine.ppl.bin.BinLowering;
import dev.crossq.engine.ppl.bin.TimeBins;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.PivotCommand;
import dev.crossq.grammar.ppl.Word;
import java.math.BigDecimal;
import java.util.List;

public final class ChartLowering implements Lowering<PivotCommand.Chart> {
    @Override
    public Relation lower(PivotCommand.Chart chart, Relation input, Analysis analysis) {
        Options options = CommandOptions.read(
                chart.options(), analysis, "chart", "limit", "useother", "usenull", "nullstr", "otherstr");
        List<Chart.Axis> axes = chart.splits().stream()
                .map(split -> axis(split, input, analysis))
                .toList();
        return new Chart(List.of(chart.aggregate()), axes, options, input, analysis).draw();
    }

    private static Chart.Axis axis(PivotCommand.Split split, Relation input, Analysis analysis) {
        String name = new Operands(input.scope(), analysis).label(split.field());
        Expr value = analysis.expressions(input.scope()).analyze(split.field().expression());
        Options options = BinLowering.read(split.options(), analysis);
        Word span = options.byName().size() == 1 ? options.get("span") : null;
        if (options.byName().isEmpty()) {
            return new Chart.Axis(name, value, null);
        } else if (span != null && Typing.spread(value).type().isTemporal()) {
            return Chart.Axis.ofTime(
                    name, value, TimeBins.length(span, analysis.typing().zone()), analysis.typing());
        } else if (span != null && span.isNumber()) {
            return new Chart.Axis(
                    name,
                    GroupingFunctions.ofNumber(analysis.typing(), value, Typing.number(new BigDecimal(span.text()))),
                    null);
        }
        return new Chart.Axis(name, BinLowering.bucket(value, options, input, analysis), null);
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "chart",
                "chart [limit=[top|bottom]N] [useother=BOOL] [usenull=BOOL] [otherstr=TEXT] [nullstr=TEXT] AGGREGATE [over FIELD [span=LENGTH]] [by FIELD [span=LENGTH], ...]",
                "Aggregates by one or two fields. Of the second, the 10 values with the highest totals are kept and the rest become OTHER; limit=0 keeps all.",
                "source=logs | chart limit=3 count() over method by service"));
    }
}
