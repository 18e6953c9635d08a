package dev.crossq.engine.ppl;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Aggregation;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.grammar.ppl.Aliased;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.SummaryCommand;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

final class StatsLowering implements Lowering<SummaryCommand.Stats> {
    @Override
    public Relation lower(SummaryCommand.Stats stats, Relation input, Analysis analysis) {
        // OpenSearch accepts the other four and ignores them.
        Options options =
                stats.options().allow("stats", "bucket_nullable", "partitions", "allnum", "delim", "dedup_splitvalues");
        GroupKeys by = GroupKeys.of(stats.by(), options, input.scope(), analysis);
        Aggregation aggregation = new Aggregation(analysis, input.scope());
        List<Column> keys = by.keys().stream()
                .map(key -> aggregation.groupBy(key.name(), key.value()))
                .toList();
        Map<String, Expr> fields = new LinkedHashMap<>();
        for (Aliased aggregate : stats.aggregates()) {
            add(
                    fields,
                    GroupKeys.nameOf(aggregate, analysis),
                    Analysis.at(
                            aggregate.span(),
                            () -> aggregation.grouped(aggregation.analyzer().analyze(aggregate.expression()))));
        }
        for (int i = 0; i < keys.size(); i++) {
            add(fields, by.keys().get(i).name(), keys.get(i).ref());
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

    private static void add(Map<String, Expr> fields, String name, Expr value) {
        Expr earlier = fields.put(name, value);
        if (earlier != null && !earlier.equals(value)) {
            throw QueryException.invalid(null, "two columns are named '" + name + "'", "give one another name with as");
        }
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
