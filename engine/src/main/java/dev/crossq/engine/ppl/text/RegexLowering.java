package dev.crossq.engine.ppl.text;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Names;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.function.regex.Regexes;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.RowCommand;
import java.util.List;
import java.util.Objects;

public final class RegexLowering implements Lowering<RowCommand.Regex> {
    @Override
    public Relation lower(RowCommand.Regex regex, Relation input, Analysis analysis) {
        Operands operands = new Operands(input.scope(), analysis);
        Expr found = Regexes.find(
                operands.text(Objects.requireNonNullElse(
                        regex.field(), new Expression.Name(regex.span(), List.of(Names.MESSAGE)))),
                Exprs.literal(operands.regex(regex.pattern())));
        return input.filter(regex.negated() ? Exprs.not(found) : found);
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "regex",
                "regex FIELD = PATTERN\nregex FIELD != PATTERN",
                "Keeps the rows in whose field a regular expression is found, or with != is not.",
                "source=logs | regex message=\"(?i)time(d )?out\" | fields message | head 5"));
    }
}
