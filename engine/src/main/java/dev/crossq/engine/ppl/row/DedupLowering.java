package dev.crossq.engine.ppl.row;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Fields;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.RowCommand;
import java.util.List;
import java.util.stream.Stream;

public final class DedupLowering implements Lowering<RowCommand.Dedup> {
    @Override
    public Relation lower(RowCommand.Dedup dedup, Relation input, Analysis analysis) {
        Options options = CommandOptions.read(dedup.options(), analysis, "dedup", "keepempty", "consecutive");
        List<Expr> keys = dedup.fields().stream()
                .map(analysis.expressions(input.scope())::analyze)
                .toList();
        boolean keepEmpty = options.flag("keepempty", false);
        if (!options.flag("consecutive", false)) {
            return firstOfEach(input, keys, dedup.count(), keepEmpty);
        }
        // Within a run of equal keys both numbers grow together. Rows with a null key do not end a run.
        Column overall = Column.of("position", Scalar.LONG);
        Column amongEquals = Column.of("repeat", Scalar.LONG);
        Relation rows =
                input.numbered(overall, List.of(Fields.allPresent(keys))).numbered(amongEquals, keys);
        Expr run = analysis.arithmetic().subtract(overall.ref(), amongEquals.ref());
        return firstOfEach(rows, Stream.concat(keys.stream(), Stream.of(run)).toList(), dedup.count(), keepEmpty);
    }

    /** The first rows of each key. Those with a null in their key are all kept or all dropped. */
    public static Relation firstOfEach(Relation input, List<Expr> keys, long count, boolean keepEmpty) {
        Expr present = Fields.allPresent(keys);
        return keepEmpty
                ? firstOfEach(input, keys, count, Exprs.not(present))
                : firstOfEach(input.filter(present), keys, count, Exprs.FALSE);
    }

    /** The first rows of each key, null too, and any that are {@code exempt}. */
    public static Relation firstOfEach(Relation input, List<Expr> keys, long count, Expr exempt) {
        Column number = Column.of("number", Scalar.LONG);
        Expr first = new Expr.Compare(Comparison.LESS_OR_EQUAL, number.ref(), Exprs.literal(count));
        return input.numbered(number, keys).filter(exempt.equals(Exprs.FALSE) ? first : Exprs.or(first, exempt));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "dedup",
                "dedup [COUNT] FIELD, ... [keepempty=BOOL] [consecutive=BOOL]",
                "Keeps the first row, or the first COUNT, for each combination of values, or for each run of one. Rows with a null in these fields go unless keepempty=true.",
                "source=logs | sort - latency | dedup service | fields service, latency"));
    }
}
