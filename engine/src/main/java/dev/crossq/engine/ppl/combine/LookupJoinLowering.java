package dev.crossq.engine.ppl.combine;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Fields;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.ObjectPruning;
import dev.crossq.engine.type.Types;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.CombineCommand;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

public final class LookupJoinLowering implements Lowering<CombineCommand.LookupJoin> {
    @Override
    public Relation lower(CombineCommand.LookupJoin join, Relation input, Analysis analysis) {
        Relation table = analysis.read(List.of(join.index()), null);
        // Objects are merged member by member, so that user.plan does not take the place of user.name.
        Map<String, Expr> outputs = new LinkedHashMap<>();
        for (Scope.Field field : table.scope().visible()) {
            Types.forEachPath(field.name(), field.type(), (path, type) -> {
                if (Types.members(type).isEmpty()) {
                    outputs.put(path, Fields.analyzer(table, analysis).find(path));
                }
            });
        }
        List<Expr> conditions = new ArrayList<>();
        for (Expression on : join.on()) {
            if (on instanceof Expression.Name key) {
                conditions.add(analysis.comparisons()
                        .compare(
                                Comparison.EQUAL,
                                Fields.value(input, key, analysis),
                                Fields.value(table, key, analysis)));
                outputs.remove(key.path());
            } else {
                conditions.add(analysis.expressions(input.scope().joined(table.scope()))
                        .condition(on));
            }
        }
        Relation rows = input.join(Plan.JoinKind.LEFT, table, Exprs.and(conditions))
                .with(input.scope().without(field -> outputs.containsKey(field.name())))
                .set(outputs);
        return ObjectPruning.withoutReplaced(input, rows, analysis);
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "lookup join",
                "lookup join SOURCE on FIELD, ... | CONDITION",
                "Adds the fields of the matching rows of another source, in place of any with the same names; they are null where none matches.",
                "FROM logs | LOOKUP JOIN users ON user | STATS n = COUNT(*) BY plan"));
    }
}
