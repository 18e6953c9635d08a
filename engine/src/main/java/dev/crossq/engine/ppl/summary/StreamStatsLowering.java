package dev.crossq.engine.ppl.summary;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Windows;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.plan.WindowSpec;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.GroupKeys;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.SummaryCommand;
import java.util.ArrayList;
import java.util.List;

public final class StreamStatsLowering implements Lowering<SummaryCommand.StreamStats> {
    @Override
    public Relation lower(SummaryCommand.StreamStats stats, Relation input, Analysis analysis) {
        Options options = CommandOptions.read(
                stats.options(),
                analysis,
                "streamstats",
                "bucket_nullable",
                "current",
                "window",
                "global",
                "reset_before",
                "reset_after");
        GroupKeys by = GroupKeys.of(stats.by(), options, input.scope(), analysis);
        long size = options.integer("window", 0, 0, Integer.MAX_VALUE);
        long end = options.flag("current", true) ? 0 : -1;
        Long start = size == 0 ? null : end - size + 1;

        // Rows between two resets have seen equally many of them.
        Windows resets = new Windows();
        List<Expr> partition = new ArrayList<>(by.values());
        if (stats.resetBefore() != null) {
            partition.add(countSoFar(resets, resetCondition(stats.resetBefore(), stats, input, analysis), 0));
        }
        if (stats.resetAfter() != null) {
            partition.add(countSoFar(resets, resetCondition(stats.resetAfter(), stats, input, analysis), -1));
        }
        Relation rows = input.with(resets.plan(input.plan()));

        WindowSpec window =
                new WindowSpec(partition, List.of(), new WindowSpec.Frame(WindowSpec.Unit.ROWS, start, end));
        if (options.flag("global", true) && size > 0 && !by.keys().isEmpty()) {
            Column position = Column.of("position", Scalar.LONG);
            rows = rows.numbered(position, List.of());
            window = new WindowSpec(
                    partition,
                    List.of(SortKey.of(position.ref(), false)),
                    new WindowSpec.Frame(WindowSpec.Unit.RANGE, start, end));
        }
        return by.addTo(rows, stats.aggregates(), window, analysis);
    }

    private static Expr resetCondition(
            Expression condition, SummaryCommand.StreamStats stats, Relation input, Analysis analysis) {
        ExpressionAnalyzer analyzer = analysis.expressions(input.scope());
        return analyzer.withOverrides(part -> {
                    if (part instanceof Expression.Name name
                            && analyzer.find(name.path()) == null
                            && stats.aggregates().stream()
                                    .anyMatch(aggregate -> GroupKeys.nameOf(aggregate, analysis)
                                            .equals(name.path()))) {
                        throw QueryException.invalid(
                                "a reset cannot depend on '" + name.path() + "', which this streamstats computes");
                    }
                    return null;
                })
                .condition(condition);
    }

    private static Expr countSoFar(Windows windows, Expr condition, long end) {
        WindowSpec soFar = new WindowSpec(List.of(), List.of(), new WindowSpec.Frame(WindowSpec.Unit.ROWS, null, end));
        return windows.add(soFar, AggregateCall.countRows("resets").where(condition))
                .ref();
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                new CommandHelp(
                        "streamstats",
                        "streamstats [window=N] [global=BOOL] [current=BOOL] [reset_before=CONDITION] [reset_after=CONDITION] [bucket_nullable=BOOL] AGGREGATE [as NAME], ... [by FIELD, ...]",
                        "Adds running aggregates over the rows so far, or the last N. The window counts all rows, or with global=false those of the group; current=false leaves out the row itself.",
                        "source=logs | sort @timestamp | head 20 | streamstats window=5 global=false avg(latency) as recent by service | fields service, latency, recent"));
    }
}
