package dev.crossq.engine.ppl.array;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.ppl.ArrayCommand;
import java.util.List;

public final class NoMvLowering implements Lowering<ArrayCommand.NoMv> {
    private static final Routine LINES = Routine.sql("nomv", "coalesce(array_to_string({0}, chr(10)), '')");

    @Override
    public Relation lower(ArrayCommand.NoMv command, Relation input, Analysis analysis) {
        Operands operands = new Operands(input.scope(), analysis);
        Expr values = Typing.elements(operands.field(command.field()));
        return input.set(
                operands.target(command.field()),
                LINES.call(Scalar.KEYWORD, analysis.typing().coerce(values, new Type.Array(Scalar.KEYWORD))));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "nomv",
                "nomv FIELD",
                "Joins a field's values into one text, a value to a line.",
                "source=logs | stats values(method) as methods by service | nomv methods"));
    }
}
