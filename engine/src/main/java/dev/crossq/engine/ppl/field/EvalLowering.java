package dev.crossq.engine.ppl.field;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Fields;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.ObjectPruning;
import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.ppl.FieldCommand;
import java.util.List;

public final class EvalLowering implements Lowering<FieldCommand.Eval> {
    @Override
    public Relation lower(FieldCommand.Eval eval, Relation input, Analysis analysis) {
        Relation rows = input;
        for (FieldCommand.Assignment assignment : eval.assignments()) {
            ExpressionAnalyzer analyzer = Fields.afterAggregates(rows, analysis);
            analyzer.warnOfQuotedField(assignment.value());
            Expr value = analyzer.analyze(assignment.value());
            String name = assignment.field().path();
            Relation before = analysis.dialect().has(Dialect.Trait.LATEST_COLUMN_WINS)
                    ? rows.with(Fields.without(rows.scope(), name))
                    : rows;
            rows = ObjectPruning.withoutReplaced(rows, before.set(name, value), analysis);
        }
        return rows;
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                new CommandHelp(
                        "eval",
                        "eval FIELD = EXPRESSION, ...",
                        "Adds or replaces fields. Each expression can use those before it.",
                        "source=logs | eval kb = bytes / 1024.0, large = kb > 10 | fields kb, large | head 5"),
                new CommandHelp(
                        "fieldformat",
                        "fieldformat FIELD = EXPRESSION, ...",
                        "As eval, and a dot joins a value to the text before or after it.",
                        "source=logs | fieldformat latency = latency.\" ms\" | fields service, latency | head 5"));
    }
}
