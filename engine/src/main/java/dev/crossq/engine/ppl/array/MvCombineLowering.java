package dev.crossq.engine.ppl.array;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.ppl.ArrayCommand;
import java.util.ArrayList;
import java.util.List;

public final class MvCombineLowering implements Lowering<ArrayCommand.MvCombine> {
    private static final Routine COLLECT =
            Routine.sql("mvcombine", "list({0})", Routine.Trait.ORDERED, Routine.Trait.SKIPS_NULLS);

    @Override
    public Relation lower(ArrayCommand.MvCombine combine, Relation input, Analysis analysis) {
        CommandOptions.refuse(
                CommandOptions.read(combine.options(), analysis, "mvcombine", "delim"),
                "delim",
                "is not supported",
                "mvcombine gives an array; join it with mvjoin");
        Operands operands = new Operands(input.scope(), analysis);
        String name = operands.target(combine.field());
        Expr value = Typing.spread(operands.field(combine.field()));
        AggregateCall values = AggregateCall.of(name, new Type.Array(value.type()), COLLECT, value);
        AggregateCall rows = AggregateCall.countRows("rows");
        Scope scope = input.scope().with(name, values.column());
        List<Assignment> keys = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (Column column : scope.columns()) {
            if (column.equals(values.column())) {
                columns.add(column);
            } else {
                Assignment key = new Assignment(column.fresh(), column.ref());
                keys.add(key);
                columns.add(key.column());
            }
        }
        return new Relation(
                        new Plan.Aggregate(input.plan(), keys, List.of(values, rows), true), scope.withColumns(columns))
                .filter(new Expr.Compare(Comparison.GREATER, rows.column().ref(), Exprs.literal(0)))
                .sort(keys.stream()
                        .map(key -> SortKey.of(key.column().ref(), false))
                        .toList());
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "mvcombine",
                "mvcombine FIELD",
                "Merges the rows that agree in every other field, gathering this one's values in an array.",
                "source=logs | stats count() by service, method | fields service, method | mvcombine method"));
    }
}
