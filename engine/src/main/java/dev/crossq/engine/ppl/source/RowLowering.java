package dev.crossq.engine.ppl.source;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.PplPlanner;
import dev.crossq.grammar.ppl.FieldCommand;
import dev.crossq.grammar.ppl.SourceCommand;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class RowLowering implements Lowering<SourceCommand.Row> {
    @Override
    public Relation lower(SourceCommand.Row row, Relation input, Analysis analysis) {
        Relation empty = Relation.values(
                List.of(),
                List.<@Nullable Object[]>of(new Object[0]),
                input.scope().outer());
        return PplPlanner.apply(new FieldCommand.Eval(row.span(), row.assignments()), empty, analysis);
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "row",
                "row FIELD = EXPRESSION, ...",
                "Makes one row. A statement that begins with it is ES|QL.",
                "ROW tags = [\"a\", \"b\"] | EVAL n = MV_COUNT(tags)"));
    }
}
