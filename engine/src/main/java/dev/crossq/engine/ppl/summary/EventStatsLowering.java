package dev.crossq.engine.ppl.summary;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.WindowSpec;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Fields;
import dev.crossq.engine.ppl.GroupKeys;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.ppl.SummaryCommand;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

public final class EventStatsLowering implements Lowering<SummaryCommand.EventStats> {
    @Override
    public Relation lower(SummaryCommand.EventStats stats, Relation input, Analysis analysis) {
        GroupKeys by = GroupKeys.of(
                stats.by(),
                CommandOptions.read(stats.options(), analysis, "eventstats", "bucket_nullable"),
                input.scope(),
                analysis);
        Map<String, Expr> named = new LinkedHashMap<>();
        if (analysis.dialect().has(Dialect.Trait.WINDOW_KEYS_ARE_COLUMNS)) {
            by.keys().stream()
                    .filter(key ->
                            !key.value().equals(Fields.analyzer(input, analysis).find(key.name())))
                    .forEach(key -> named.put(key.name(), key.value()));
        }
        return by.addTo(input, stats.aggregates(), WindowSpec.partitionedBy(by.values()), analysis)
                .set(named);
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                new CommandHelp(
                        "eventstats",
                        "eventstats [bucket_nullable=BOOL] AGGREGATE [as NAME], ... [by FIELD, ...]",
                        "Adds to each row the aggregates of its group. Also written INLINE STATS.",
                        "source=logs | eventstats avg(latency) as usual by service | where latency > 3 * usual | fields service, latency, usual | head 5"));
    }
}
