package dev.crossq.engine.ppl;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.grammar.ppl.RowCommand;
import java.util.List;

final class WhereLowering implements Lowering<RowCommand.Where> {
    @Override
    public Relation lower(RowCommand.Where where, Relation input, Analysis analysis) {
        return input.filter(analysis.expressions(input.scope()).condition(where.condition()));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "where",
                "where CONDITION",
                "Keeps the rows for which a condition is true.",
                "source=logs | where status >= 500 and latency > 100 | head 5"));
    }
}
