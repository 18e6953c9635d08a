package dev.crossq.engine.ppl.profile;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.FrequentValues;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import dev.crossq.grammar.ppl.SummaryCommand;
import java.util.List;

public final class ContrastLowering implements Lowering<SummaryCommand.Contrast> {
    /** The difference of two shares, times both their denominators. Unlike doubles, whole numbers keep a tie a tie. */
    private static final Routine LEAD =
            Routine.sql("lead of", "CAST({0} AS HUGEINT) * {3} - CAST({1} AS HUGEINT) * {2}");

    @Override
    public Relation lower(SummaryCommand.Contrast contrast, Relation input, Analysis analysis) {
        Expr condition = analysis.expressions(input.scope()).condition(contrast.condition());
        List<Leaves.Leaf> leaves = Leaves.of(input, List.of(), analysis).stream()
                .filter(leaf -> !leaf.type().isTimestamp()
                        && !Types.isObject(leaf.type())
                        && !leaf.isFullText()
                        && !Exprs.contains(condition, leaf.value()::equals))
                .toList();
        Relation counts = new ValueCounts(input, leaves, condition, analysis).relation();
        List<Expr> given = counts.scope().columns().stream().map(Column::ref).toList();
        Expr inside = share(given.get(2), given.get(4));
        Expr outside = share(given.get(3), given.get(5));
        Type.Decimal whole = new Type.Decimal(Type.Decimal.MAX_PRECISION, 0);
        Expr lead = new Expr.Call(LEAD, given.subList(2, 6), whole);
        Expr least = Exprs.literal(FrequentValues.LEAST_SHARE);
        Routine bothSides = Routine.java(
                "both sides",
                in -> {
                    if (in.get(0).equals(0L) || in.get(1).equals(0L)) {
                        analysis.activity()
                                .warn((in.get(0).equals(0L) ? "no" : "every")
                                        + " row meets the condition, so there is nothing to contrast");
                    }
                    return true;
                },
                Routine.Trait.VOLATILE);
        return counts.filter(bothSides.call(Scalar.BOOLEAN, given.get(4), given.get(5)))
                .filter(Exprs.and(
                        Exprs.notNull(given.get(1)),
                        Exprs.not(new Expr.Compare(Comparison.EQUAL, inside, outside)),
                        Exprs.or(
                                new Expr.Compare(Comparison.GREATER_OR_EQUAL, inside, least),
                                new Expr.Compare(Comparison.GREATER_OR_EQUAL, outside, least))))
                .sort(List.of(
                        SortKey.of(analysis.expressions(counts.scope()).call("abs", lead), true),
                        SortKey.of(inside, true),
                        SortKey.of(given.get(0), false),
                        SortKey.of(given.get(1), false)))
                .select(
                        List.of("field", "value", "inside", "outside"),
                        List.of(given.get(0), given.get(1), inside, outside));
    }

    static Expr share(Expr part, Expr all) {
        return Routines.DIVIDE.call(Scalar.DOUBLE, Exprs.widen(part, Scalar.DOUBLE), Exprs.widen(all, Scalar.DOUBLE));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "contrast",
                "contrast CONDITION",
                "The field values that set the matching rows apart from the others, with their share inside and outside, largest difference first. It leaves out the condition's own fields, timestamps, full text, and values under 1% on both sides.",
                "source=logs | contrast status >= 500 | head 5"));
    }
}
