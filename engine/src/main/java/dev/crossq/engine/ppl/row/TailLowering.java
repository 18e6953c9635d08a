package dev.crossq.engine.ppl.row;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.PplPlanner;
import dev.crossq.grammar.ppl.RowCommand;
import java.util.List;

public final class TailLowering implements Lowering<RowCommand.Tail> {
    @Override
    public Relation lower(RowCommand.Tail tail, Relation input, Analysis analysis) {
        return PplPlanner.apply(new RowCommand.Reverse(tail.span()), input, analysis)
                .limit(0, HeadLowering.count(tail.size(), input, analysis));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "tail",
                "tail [COUNT]",
                "Keeps the last rows, 10 unless told, last to first: reverse and then head.",
                "source=users | sort user | tail 5"));
    }
}
