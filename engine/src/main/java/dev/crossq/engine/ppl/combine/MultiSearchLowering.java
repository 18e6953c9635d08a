package dev.crossq.engine.ppl.combine;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Datasets;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.grammar.ppl.CombineCommand;
import java.util.List;

public final class MultiSearchLowering implements Lowering<CombineCommand.MultiSearch> {
    @Override
    public Relation lower(CombineCommand.MultiSearch search, Relation input, Analysis analysis) {
        Relation all = Datasets.append(
                search.subsearches().stream()
                        .map(subsearch -> analysis.plan(subsearch, input.scope().outer()))
                        .toList(),
                analysis);
        return all.sort(all.scope().named(analysis.timeField()).map(time -> SortKey.of(time.ref(), true)).stream()
                .toList());
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "multisearch",
                "multisearch [SUBSEARCH] [SUBSEARCH] ...",
                "Begins with the rows of several queries, newest first if they have @timestamp.",
                "multisearch [source=logs | where status >= 500] [source=eu:logs | where latency > 500] | head 5"));
    }
}
