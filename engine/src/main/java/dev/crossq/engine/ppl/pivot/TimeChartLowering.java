package dev.crossq.engine.ppl.pivot;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.TimeSpan;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.bin.TimeBins;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.PivotCommand;
import dev.crossq.grammar.ppl.Word;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

public final class TimeChartLowering implements Lowering<PivotCommand.TimeChart> {
    @Override
    public Relation lower(PivotCommand.TimeChart chart, Relation input, Analysis analysis) {
        Options options = CommandOptions.read(
                chart.options(),
                analysis,
                "timechart",
                "timefield",
                "span",
                "cont",
                "limit",
                "useother",
                "usenull",
                "nullstr",
                "otherstr");
        ExpressionAnalyzer analyzer = analysis.expressions(input.scope());
        Word named = options.get("timefield");
        String name = options.text("timefield", analysis.timeField());
        if (named == null && analyzer.find(name) == null) {
            throw QueryException.notFound(
                    null, "timechart needs a time, and there is no " + name, "name the field with timefield=");
        }
        Word given = options.get("span");
        ZoneId zone = analysis.typing().zone();
        TimeSpan span = given == null ? new TimeSpan(1, ChronoUnit.MINUTES, zone) : TimeBins.length(given, zone);
        List<Chart.Axis> axes = new ArrayList<>();
        axes.add(Chart.Axis.ofTime(
                name, analyzer.field(name, named == null ? null : named.span()), span, analysis.typing()));
        if (chart.by() != null) {
            axes.add(new Chart.Axis(chart.by().path(), analyzer.analyze(chart.by()), null));
        }
        return new Chart(chart.aggregates(), axes, options, input, analysis).draw();
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "timechart",
                "timechart [span=LENGTH] [cont=BOOL] [timefield=FIELD] [limit=N] [useother=BOOL] [usenull=BOOL] [otherstr=TEXT] [nullstr=TEXT] AGGREGATE, ... [by FIELD]",
                "As chart, over buckets of @timestamp, by default of a minute. per_second, per_minute, per_hour and per_day give a field's sum as a rate. With several aggregates, the first ranks the series. cont=true adds the empty buckets between the first and the last, in which counts and rates are 0 and other values null.",
                "source=logs | timechart span=1d limit=2 count() by service"));
    }
}
