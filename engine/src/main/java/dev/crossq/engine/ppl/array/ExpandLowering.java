package dev.crossq.engine.ppl.array;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Provenance;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.ppl.ArrayCommand;
import java.util.List;
import java.util.Objects;

public final class ExpandLowering implements Lowering<ArrayCommand.Expand> {
    @Override
    public Relation lower(ArrayCommand.Expand expand, Relation input, Analysis analysis) {
        Operands operands = new Operands(input.scope(), analysis);
        String name = operands.target(expand.field());
        String alias = Objects.requireNonNullElse(expand.alias(), name);
        Relation rows = unnest(input, name, Typing.elements(operands.field(expand.field())), true);
        return rows.with(rows.scope()
                .withFields(rows.scope().fields().stream()
                        .filter(field -> alias.equals(name) || !field.name().equals(alias))
                        .map(field -> field.name().equals(name) ? field.named(alias) : field)
                        .toList()));
    }

    /** A row for each element of the Array, which takes the field's place. */
    static Relation unnest(Relation input, String name, Expr array, boolean keepsEmpty) {
        Column element = Column.of(name, ((Type.Array) array.type()).element()).with(Provenance.of(array));
        return new Relation(
                new Plan.Unnest(input.plan(), array, element, keepsEmpty),
                input.scope().with(name, element));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "expand",
                "expand FIELD [as NAME]",
                "Gives a row for each element of an array. A row with none stays, with null. Also written MV_EXPAND.",
                "source=logs | stats values(method) as methods by service | expand methods as method"));
    }
}
