package dev.crossq.engine.ppl.bin;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Arguments;
import dev.crossq.engine.plan.Deferred;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Probe;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ppl.FieldCommand;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.Word;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;

public final class BinLowering implements Lowering<FieldCommand.Bin> {
    @Override
    public Relation lower(FieldCommand.Bin bin, Relation input, Analysis analysis) {
        Operands operands = new Operands(input.scope(), analysis);
        return input.set(
                Objects.requireNonNullElse(bin.alias(), operands.target(bin.field())),
                bucket(operands.field(bin.field()), read(bin.options(), analysis), input, analysis));
    }

    /** The options of a bucket, of which only the first that sets its width counts. */
    public static Options read(Options written, Analysis analysis) {
        Options options =
                CommandOptions.read(written, analysis, "bin", "span", "minspan", "bins", "aligntime", "start", "end");
        if (options.get("span") != null) {
            CommandOptions.warnUnused(options, analysis, "beside span", "minspan", "bins", "start", "end");
        } else if (options.get("minspan") != null) {
            CommandOptions.warnUnused(options, analysis, "beside minspan", "bins", "start", "end");
        } else if (options.get("bins") != null) {
            CommandOptions.warnUnused(options, analysis, "beside bins", "start", "end");
        }
        return options;
    }

    /** The bucket that a value falls in: a range as text for a number, and its start for a time. */
    public static Expr bucket(Expr field, Options options, Relation input, Analysis analysis) {

        Expr value = Typing.spread(field);
        Word span = options.get("span");
        boolean spansTime = span != null && !span.isNumber() && !NumberBins.isLogarithmic(span);
        if (value.type().isTemporal() || (spansTime && value.type().isString())) {
            Expr time = value.type().isTemporal() ? value : analysis.typing().coerce(value, Scalar.TIMESTAMP);
            return byExtent(
                    time,
                    () -> analysis.typing().coerce(time, Scalar.TIMESTAMP),
                    input,
                    analysis,
                    extent -> new TimeBins(time, options, analysis, extent).bucket());
        }
        CommandOptions.refuse(options, "aligntime", "is for times, and this field holds numbers", null);
        Expr number = analysis.typing().asNumber(value);
        return byExtent(
                number,
                () -> number,
                input,
                analysis,
                extent -> new NumberBins(number, options, analysis.typing(), extent).bucket());
    }

    /**
     * The bucket, deferred if its width depends on the data.
     *
     * @param bucket may ask for the least and the greatest of {@code measured}, and is given nothing if there are no values
     */
    private static Expr byExtent(
            Expr value,
            Supplier<Expr> measured,
            Relation input,
            Analysis analysis,
            Function<Supplier<List<Object>>, Expr> bucket) {
        AtomicBoolean asked = new AtomicBoolean();
        Expr ofNoValues = bucket.apply(() -> {
            asked.set(true);
            return List.of();
        });
        if (!asked.get()) {
            return ofNoValues;
        }
        Expr end = measured.get();
        Plan extremes = new Plan.Aggregate(
                input.plan(),
                List.of(),
                List.of(
                        AggregateCall.of("min", end.type(), Routines.MIN, end),
                        AggregateCall.of("max", end.type(), Routines.MAX, end)),
                false);
        Probe probe = analysis.probe("the least and the greatest value to bin", extremes, extremes.defined());
        return Deferred.value(probe, ofNoValues.type(), List.of(value), answer -> {
            Arguments row = new Arguments(answer.toList().get(0));
            return bucket.apply(() -> row.nullable(0) == null ? List.of() : List.of(row.get(0), row.get(1)));
        });
    }

    /** The most buckets that the options allow, or 0 if they do not say. */
    static long count(Options options) {
        return options.integer("bins", 0, 2, 50_000);
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "bin",
                "bin FIELD [span=LENGTH] [minspan=LENGTH] [bins=N] [start=NUMBER] [end=NUMBER] [aligntime=TIME] [as NAME]",
                "Replaces a number with its range, such as 100-200, and a time with the start of its bucket. A span is a number, a time such as 15m, or logarithmic, such as log10. Without one the width follows from the data.",
                "source=logs | bin latency span=100 | stats count() by latency"));
    }
}
