package dev.crossq.engine.ppl.array;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.function.Members;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.ArrayCommand;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

public final class FlattenLowering implements Lowering<ArrayCommand.Flatten> {
    @Override
    public Relation lower(ArrayCommand.Flatten flatten, Relation input, Analysis analysis) {
        Expression.Name object = flatten.field();
        Type type = new Operands(input.scope(), analysis).field(object).type();
        List<String> members = Members.names(type).stream().sorted().toList();
        if (members.isEmpty()) {
            throw QueryException.invalid(
                    object.span(),
                    "flatten needs an object with known members, but '" + object.path()
                            + (Types.isObject(type) ? "' has none" : "' has type " + type.typeName()));
        }
        List<String> names = flatten.aliases().isEmpty()
                ? members
                : flatten.aliases().stream().map(Expression.Name::path).toList();
        if (names.size() != members.size() || Set.copyOf(names).size() != names.size()) {
            throw QueryException.invalid("give one name of its own to each member of '" + object.path() + "': "
                    + String.join(", ", members));
        }
        Map<String, Expr> fields = new LinkedHashMap<>();
        for (int i = 0; i < members.size(); i++) {
            fields.put(
                    names.get(i),
                    analysis.expressions(input.scope()).field(object.path() + "." + members.get(i), object.span()));
        }
        return input.set(fields);
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "flatten",
                "flatten FIELD [as (NAME, ...)]",
                "Adds a field for each member of an object, in the order of their names.",
                "source=logs | flatten geo | head 5"));
    }
}
