package dev.crossq.engine.ppl.row;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ppl.RowCommand;
import java.util.List;

public final class SampleLowering implements Lowering<RowCommand.Sample> {
    @Override
    public Relation lower(RowCommand.Sample sample, Relation input, Analysis analysis) {
        ExpressionAnalyzer analyzer = analysis.expressions(input.scope());
        Expr share = analysis.typing().coerce(analyzer.analyze(sample.share()), Scalar.DOUBLE);
        if (!(Exprs.valueOf(share) instanceof Double chance && chance > 0 && chance < 1)) {
            throw QueryException.invalid(
                    null, "sample takes a probability between 0 and 1", "for a number of rows, use head");
        }
        return input.filter(new Expr.Compare(Comparison.LESS, analyzer.call("rand"), share));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "sample",
                "sample PROBABILITY",
                "Keeps each row by chance.",
                "FROM logs | SAMPLE 0.01 | STATS n = COUNT(*)"));
    }
}
