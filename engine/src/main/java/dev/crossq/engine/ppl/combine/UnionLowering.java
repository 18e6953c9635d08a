package dev.crossq.engine.ppl.combine;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Datasets;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.PplPlanner;
import dev.crossq.grammar.ppl.CombineCommand;
import java.util.ArrayList;
import java.util.List;

public final class UnionLowering implements Lowering<CombineCommand.Union> {
    @Override
    public Relation lower(CombineCommand.Union union, Relation input, Analysis analysis) {
        long most = CommandOptions.read(union.options(), analysis, "union", "maxout")
                .integer("maxout", 0, 0, Long.MAX_VALUE);
        List<Relation> branches = new ArrayList<>(PplPlanner.isStart(input) ? List.of() : List.of(input));
        union.datasets()
                .forEach(dataset ->
                        branches.add(Datasets.read(dataset, input.scope().outer(), analysis)));
        if (branches.size() < 2) {
            throw QueryException.invalid("union needs at least two sources or subsearches");
        }
        Relation all = Datasets.append(branches, analysis);
        return most == 0 ? all : all.limit(0, most);
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "union",
                "union [maxout=N] (SOURCE | [SUBSEARCH]) ...",
                "Gives the rows so far, if any, then those of each source, matching fields by name. Repeated rows stay.",
                "union logs, [source=eu:logs | where status >= 500] | stats count() by _cluster"));
    }
}
