package dev.crossq.engine.ppl.combine;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Datasets;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.grammar.ppl.CombineCommand;
import java.util.List;

public final class AppendLowering implements Lowering<CombineCommand.Append> {
    @Override
    public Relation lower(CombineCommand.Append append, Relation input, Analysis analysis) {
        return Datasets.append(
                List.of(input, analysis.plan(append.subsearch(), input.scope().outer())), analysis);
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                new CommandHelp(
                        "append",
                        "append [SUBSEARCH]",
                        "Adds the rows of another query at the end, matching fields by name.",
                        "source=logs | stats count() as n by service | append [source=logs | stats count() as n | eval service = 'all']"));
    }
}
