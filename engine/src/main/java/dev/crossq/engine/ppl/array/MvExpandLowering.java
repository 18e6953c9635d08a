package dev.crossq.engine.ppl.array;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.ppl.ArrayCommand;
import java.util.List;

public final class MvExpandLowering implements Lowering<ArrayCommand.MvExpand> {
    @Override
    public Relation lower(ArrayCommand.MvExpand expand, Relation input, Analysis analysis) {
        long limit = CommandOptions.read(expand.options(), analysis, "mvexpand", "limit")
                .integer("limit", 0, 1, Integer.MAX_VALUE);
        Operands operands = new Operands(input.scope(), analysis);
        Expr field = operands.field(expand.field());
        Expr all = Typing.elements(field);
        Expr kept = limit == 0
                ? all
                : Routine.sql("first_elements", "{0}[1:{1}]").call(all.type(), all, Exprs.literal(limit));
        boolean isArray =
                field.type() instanceof Type.Array || field.type().typeName().equals("nested");
        return ExpandLowering.unnest(input, operands.target(expand.field()), kept, !isArray);
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "mvexpand",
                "mvexpand FIELD [limit=N]",
                "Gives a row for each of a field's values, or its first N. A row with none is dropped if the field's type is array or nested, and otherwise stays.",
                "source=logs | stats values(method) as method by service | mvexpand method limit=2"));
    }
}
