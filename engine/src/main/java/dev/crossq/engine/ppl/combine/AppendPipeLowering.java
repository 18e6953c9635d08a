package dev.crossq.engine.ppl.combine;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Datasets;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.PplPlanner;
import dev.crossq.grammar.ppl.CombineCommand;
import java.util.List;

public final class AppendPipeLowering implements Lowering<CombineCommand.AppendPipe> {
    @Override
    public Relation lower(CombineCommand.AppendPipe append, Relation input, Analysis analysis) {
        boolean once = Plans.nodes(input.plan()).stream().anyMatch(AppendPipeLowering::shouldRunOnce)
                && Plans.outerColumns(input.plan()).isEmpty();
        Relation rows = once ? analysis.materialize(input) : input;
        return Datasets.append(List.of(rows, PplPlanner.apply(append.commands(), rows, analysis)), analysis);
    }

    /** Whether a second run could choose other rows, or would double an earlier appendpipe's work again. */
    private static boolean shouldRunOnce(Plan node) {
        return node instanceof Plan.Limit
                || node instanceof Plan.Window
                || node instanceof Plan.SetOperation
                || node.expressions().stream().anyMatch(Exprs::isVolatile);
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "appendpipe",
                "appendpipe [COMMAND | ...]",
                "Runs commands on the rows so far and adds their result at the end.",
                "source=logs | stats count() as n by service | appendpipe [stats sum(n) as n]"));
    }
}
