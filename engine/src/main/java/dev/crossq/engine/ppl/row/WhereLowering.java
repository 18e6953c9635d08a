package dev.crossq.engine.ppl.row;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Fields;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.grammar.ppl.RowCommand;
import java.util.List;

public final class WhereLowering implements Lowering<RowCommand.Where> {
    @Override
    public Relation lower(RowCommand.Where where, Relation input, Analysis analysis) {
        return input.filter(Fields.afterAggregates(input, analysis).condition(where.condition()));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "where",
                "where CONDITION",
                "Keeps the rows for which a condition is true. After stats, an aggregate such as count() stands for its column.",
                "source=logs | where status >= 500 and latency > 100 | head 5"));
    }
}
