package dev.crossq.engine.ppl.row;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.SearchFilter;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Fields;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.grammar.ppl.RowCommand;
import java.util.List;

public final class RefineLowering implements Lowering<RowCommand.Refine> {
    @Override
    public Relation lower(RowCommand.Refine search, Relation input, Analysis analysis) {
        return input.filter(SearchFilter.lower(search.filter(), Fields.afterAggregates(input, analysis)));
    }

    /** It is told of with the search that begins a pipeline. */
    @Override
    public List<CommandHelp> help() {
        return List.of();
    }
}
