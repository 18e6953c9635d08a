package dev.crossq.engine.ppl.profile;

import dev.crossq.engine.analysis.Aggregation;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.ppl.SummaryCommand;
import java.util.List;

public final class FieldSummaryLowering implements Lowering<SummaryCommand.FieldSummary> {
    @Override
    public Relation lower(SummaryCommand.FieldSummary summary, Relation input, Analysis analysis) {
        long most = CommandOptions.read(summary.options(), analysis, "fieldsummary", "maxvals")
                .integer("maxvals", 5, 1, 10_000);
        Relation counts =
                new ValueCounts(input, Leaves.of(input, summary.fields(), analysis), null, analysis).relation();
        List<Expr> given = counts.scope().columns().stream().map(Column::ref).toList();
        Expr value = given.get(1);
        Expr rows = given.get(2);

        Aggregation fields = new Aggregation(analysis, counts.scope());
        Expr field = fields.groupBy("field", given.get(0)).ref();
        Expr all = fields.groupBy("all", given.get(4)).ref();
        Expr filled = fields.add(AggregateCall.of("count", Scalar.LONG, Routines.MAX, rows))
                .ref();
        Expr distinct = Routine.sql("distinct values", "nullif(greatest({0}, {1}), 0)")
                .call(
                        Scalar.LONG,
                        fields.add(AggregateCall.of("listed", Scalar.LONG, Routines.COUNT, value))
                                .ref(),
                        fields.add(AggregateCall.of("estimate", Scalar.LONG, Routines.MAX, given.get(3)))
                                .ref());
        Routine commonest = Routine.sql("commonest " + most, "arg_min({0}, row(-{1}, {0}), " + most + "){tail}");
        Expr top = fields.add(AggregateCall.of("top", new Type.Array(Scalar.KEYWORD), commonest, value, rows)
                        .where(Exprs.notNull(value)))
                .ref();
        return counts.with(fields.plan(counts.plan()))
                .filter(Exprs.and(Exprs.notNull(field), new Expr.Compare(Comparison.GREATER, filled, Exprs.literal(0))))
                .sort(List.of(SortKey.of(field, false)))
                .select(
                        List.of("field", "count", "distinct_count", "filled", "top_values"),
                        List.of(field, filled, distinct, ContrastLowering.share(filled, all), top));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "fieldsummary",
                "fieldsummary [maxvals=N] [FIELD, ...]",
                "A row for each field that holds data: the rows that have it, its distinct values, the share of rows filled, and its 5 or maxvals commonest values. Fields may be objects or patterns. Fields with many values are read to be counted; with --approximate they are estimated, and full text gets only its count.",
                "source=logs | fieldsummary maxvals=3 service, status, method"));
    }
}
