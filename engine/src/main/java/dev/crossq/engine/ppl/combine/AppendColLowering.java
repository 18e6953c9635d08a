package dev.crossq.engine.ppl.combine;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ppl.CombineCommand;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

public final class AppendColLowering implements Lowering<CombineCommand.AppendCol> {
    @Override
    public Relation lower(CombineCommand.AppendCol append, Relation input, Analysis analysis) {
        boolean override = CommandOptions.read(append.options(), analysis, "appendcol", "override")
                .flag("override", false);
        Relation added = analysis.plan(append.subsearch(), input.scope().outer());
        Column row = Column.of("row", Scalar.LONG);
        Column addedRow = row.fresh();
        Map<String, Expr> values = new LinkedHashMap<>();
        for (Scope.Field field : added.scope().visible()) {
            Optional<Scope.Field> present = input.scope().named(field.name());
            if (present.isEmpty()) {
                values.put(field.name(), field.ref());
            } else if (override) {
                List<Expr> both = analysis.typing()
                        .unify(List.of(field.ref(), present.get().ref()));
                values.put(field.name(), Exprs.ifElse(Exprs.notNull(addedRow.ref()), both.get(0), both.get(1)));
            }
        }
        return input.numbered(row, List.of())
                .join(
                        Plan.JoinKind.FULL,
                        added.numbered(addedRow, List.of()),
                        new Expr.Compare(Comparison.EQUAL, row.ref(), addedRow.ref()))
                .sort(List.of(SortKey.of(Exprs.coalesce(row.ref(), addedRow.ref()), false)))
                .with(input.scope())
                .set(values);
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "appendcol",
                "appendcol [override=BOOL] [COMMAND | ...]",
                "Runs commands on the query's source and puts their fields beside the rows so far, first row by first row. A field that both have keeps its value unless override=true.",
                "source=logs | stats count() as requests | appendcol [where status >= 500 | stats count() as errors]"));
    }
}
