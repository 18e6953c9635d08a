package dev.crossq.engine.ppl.summary;

import dev.crossq.engine.analysis.Aggregation;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Fields;
import dev.crossq.engine.ppl.GroupKeys;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.grammar.ppl.Aliased;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.SummaryCommand;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

public final class StatsLowering implements Lowering<SummaryCommand.Stats> {
    @Override
    public Relation lower(SummaryCommand.Stats stats, Relation input, Analysis analysis) {

        CommandOptions.refuse(stats.options(), "span", "is no option of stats", "write by span(@timestamp, 1h)");
        Options options = CommandOptions.read(
                stats.options(),
                analysis,
                "stats",
                "bucket_nullable",
                "partitions",
                "allnum",
                "delim",
                "dedup_splitvalues");
        checkFixedOptions(options);
        GroupKeys by = GroupKeys.of(stats.by(), options, input.scope(), analysis);
        Aggregation aggregation = new Aggregation(analysis, input.scope());
        List<Column> keys = by.keys().stream()
                .map(key -> aggregation.groupBy(key.name(), key.value()))
                .toList();
        ExpressionAnalyzer analyzer = by.withNames(aggregation.analyzer());
        Map<String, Expr> fields = new LinkedHashMap<>();
        for (Aliased aggregate : stats.aggregates()) {
            Fields.add(
                    fields,
                    GroupKeys.nameOf(aggregate, analysis),
                    Analysis.at(
                            aggregate.span(),
                            () -> aggregation.grouped(analyzer.withAggregateFilter(aggregate.filter())
                                    .analyze(aggregate.expression()))));
        }
        for (int i = 0; i < keys.size(); i++) {
            Fields.add(fields, by.keys().get(i).name(), keys.get(i).ref());
        }
        Expr grouped = Exprs.and(by.keys().stream()
                .filter(key -> !by.nullable() || key.isTimeSpan())
                .map(key -> Operands.isPresent(key.value()))
                .toList());
        return new Relation(
                        aggregation.planInKeyOrder(input.filter(grouped).plan()),
                        input.scope().closed(List.of()))
                .select(fields);
    }

    /** Takes the options that OpenSearch accepts and ignores only where they ask for what happens anyway. */
    private static void checkFixedOptions(Options options) {
        options.integer("partitions", 1, 0, Integer.MAX_VALUE);
        if (options.flag("allnum", false)) {
            CommandOptions.refuse(
                    options, "allnum", "can only be false", "text that is no number is skipped, with a warning");
        }
        if (!options.flag("dedup_splitvalues", true)) {
            CommandOptions.refuse(
                    options,
                    "dedup_splitvalues",
                    "can only be true",
                    "to count an array's repeated elements, use mvexpand first");
        }
        CommandOptions.refuse(
                options, "delim", "is not supported", "list and values give arrays; join one with mvjoin");
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "stats",
                "stats [bucket_nullable=BOOL] AGGREGATE [as NAME], ... [by FIELD | span(FIELD, LENGTH) [as NAME], ...]",
                "Gives one row for each group, in the order of the keys. Null is a key too, except for a span of time or with bucket_nullable=false.",
                "source=logs | stats count() as requests, avg(latency) by span(@timestamp, 1d) as day, service"));
    }
}
