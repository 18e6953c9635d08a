package dev.crossq.engine.ppl.pivot;

import dev.crossq.engine.analysis.Aggregation;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.SetOperations;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.FieldPattern;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.SummaryCommand;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

public final class AddColTotalsLowering implements Lowering<SummaryCommand.AddColTotals> {
    @Override
    public Relation lower(SummaryCommand.AddColTotals totals, Relation input, Analysis analysis) {
        Options options = CommandOptions.read(totals.options(), analysis, "addcoltotals", "label", "labelfield");
        Map<String, Expr> summed = numbers(totals.fields(), input, analysis);
        return withTotals(input.set(summed), summed.keySet(), options.text("labelfield", ""), options, analysis);
    }

    /** The numeric fields among those listed, or among all if none are. */
    static Map<String, Expr> numbers(List<Expression.Name> listed, Relation input, Analysis analysis) {
        Map<String, Expr> fields = new LinkedHashMap<>();
        if (listed.isEmpty()) {
            input.scope().visible().forEach(field -> fields.put(field.name(), field.ref()));
        }
        for (Expression.Name name : listed) {
            FieldPattern pattern = FieldPattern.of(name);
            if (pattern.isWild()) {
                pattern.select(input.scope()).forEach(field -> fields.put(field.name(), field.ref()));
            } else {
                Operands operands = new Operands(input.scope(), analysis);
                Expr field = operands.field(name);
                if (!field.type().isNumeric()) {
                    analysis.activity()
                            .warn("'" + name.path() + "' is not summed, since it has type "
                                    + field.type().typeName());
                }
                fields.put(operands.target(name), field);
            }
        }
        fields.values().removeIf(field -> !field.type().isNumeric());
        return fields;
    }

    /** Appends the row of sums. The label has no place if {@code labelField} is empty or summed. */
    static Relation withTotals(
            Relation input, Set<String> summed, String labelField, Options options, Analysis analysis) {
        Relation rows = analysis.materialize(input);
        Aggregation sums = new Aggregation(analysis, rows.scope());
        sums.add(AggregateCall.countRows("rows"));
        Map<String, Expr> totals = new LinkedHashMap<>();
        if (labelField.isEmpty() || summed.contains(labelField)) {
            CommandOptions.warnUnused(options, analysis, "without a labelfield that is not summed", "label");
        } else {
            totals.put(labelField, Exprs.literal(options.text("label", "Total")));
        }
        for (String name : summed) {
            rows.scope()
                    .named(name)
                    .ifPresent(field -> totals.put(name, sums.analyzer().call("sum", field.ref())));
        }
        Relation last = new Relation(sums.plan(rows.plan()), rows.scope().closed(List.of())).set(totals);
        return SetOperations.unionByName(List.of(rows, last), analysis.typing());
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "addcoltotals",
                "addcoltotals [FIELD, ...] [label=TEXT] [labelfield=NAME]",
                "Appends a row with the sum of each numeric field, labelled in labelfield.",
                "source=logs | stats count() by method | addcoltotals labelfield=method"));
    }
}
