package dev.crossq.engine.ppl.row;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ppl.RowCommand;
import java.util.List;
import java.util.Optional;

public final class ReverseLowering implements Lowering<RowCommand.Reverse> {
    @Override
    public Relation lower(RowCommand.Reverse reverse, Relation input, Analysis analysis) {
        Optional<Scope.Field> time = input.scope().named(analysis.timeField());
        if (time.isPresent() && isAsStored(input.plan())) {
            return input.sort(List.of(SortKey.of(time.get().ref(), true)));
        }
        List<SortKey> order = sortKeys(input.plan());
        if (!order.isEmpty()) {
            return input.sort(order.stream()
                    .map(key -> new SortKey(key.value(), !key.descending(), !key.nullsFirst()))
                    .toList());
        }
        Column position = Column.of("position", Scalar.LONG);
        return input.numbered(position, List.of()).sort(List.of(SortKey.of(position.ref(), true)));
    }

    /** The keys of a sort that only row-by-row steps follow. Flipped, they can go to a cluster. */
    private static List<SortKey> sortKeys(Plan plan) {
        if (plan instanceof Plan.Sort sort) {
            return sort.expressions().stream().anyMatch(Exprs::isVolatile) ? List.of() : sort.keys();
        }
        boolean rowByRow = plan instanceof Plan.Filter || (plan instanceof Plan.Project && plan.keepsInput());
        return rowByRow ? sortKeys(plan.inputs().get(0)) : List.of();
    }

    private static boolean isAsStored(Plan plan) {
        return plan instanceof Plan.Scan
                || (!(plan instanceof Plan.Sort)
                        && !(plan instanceof Plan.SetOperation)
                        && !plan.inputs().isEmpty()
                        && isAsStored(plan.inputs().get(0)));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "reverse",
                "reverse",
                "Gives the rows last to first, or after a sort flips its directions. Rows that nothing has sorted come newest first if they have @timestamp.",
                "source=logs | stats count() by service | reverse"));
    }
}
