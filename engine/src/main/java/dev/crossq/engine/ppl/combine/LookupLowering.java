package dev.crossq.engine.ppl.combine;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Fields;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.grammar.ppl.CombineCommand;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

public final class LookupLowering implements Lowering<CombineCommand.Lookup> {
    @Override
    public Relation lower(CombineCommand.Lookup lookup, Relation input, Analysis analysis) {
        Relation table = analysis.read(List.of(lookup.index()), null);
        Expr matches = Exprs.and(lookup.keys().stream()
                .map(key -> analysis.comparisons()
                        .compare(
                                Comparison.EQUAL,
                                Fields.value(input, key.alias(), analysis),
                                Fields.value(table, key.field(), analysis)))
                .toList());
        Map<String, Expr> outputs = new LinkedHashMap<>();
        if (lookup.outputs().isEmpty()) {
            table.scope().visible().forEach(field -> outputs.put(field.name(), field.ref()));
            lookup.keys().forEach(key -> outputs.remove(key.field().path()));
        }
        lookup.outputs()
                .forEach(output -> outputs.put(output.alias().path(), Fields.value(table, output.field(), analysis)));
        if (lookup.append()) {
            outputs.replaceAll((name, found) -> {
                Expr present = Fields.analyzer(input, analysis).find(name);
                return present == null ? found : analysis.typing().firstOf(present, found);
            });
        }
        return input.join(Plan.JoinKind.LEFT, table, matches)
                .with(input.scope().without(field -> outputs.containsKey(field.name())))
                .set(outputs);
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "lookup",
                "lookup SOURCE KEY [as FIELD], ... [replace|append|output FIELD [as NAME], ...]",
                "Adds the fields of the matching rows of another source, all of them unless told; they are null where none matches. With append, only nulls are filled.",
                "source=logs | lookup users user replace plan | stats count() by plan"));
    }
}
