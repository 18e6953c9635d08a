package dev.crossq.engine.ppl.patterns;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Arguments;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Deferred;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Probe;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the input of {@code patterns method=brain} through a {@link Brain} for each group. */
final class BrainTraining {

    private static final double DEFAULT_SHARE = 0.3;

    private BrainTraining() {}

    /** Studies all the lines, which have their {@link Masks}, and gives the expression for a row's pattern. */
    static Expr patternOf(Plan rows, Expr masked, List<Assignment> keys, Options options, Analysis analysis) {
        long variableAt = options.integer("variable_count_threshold", 5, 1, Integer.MAX_VALUE);
        double leastShare = share(options.get("frequency_threshold_percentage"));
        // A row has the line, the keys, and how often they occur together.
        List<Assignment> inputs = Stream.concat(Stream.of(Assignment.of("line", masked)), keys.stream())
                .toList();
        Plan counted = new Plan.Aggregate(rows, inputs, List.of(AggregateCall.countRows("lines")), true);
        Relation lines = analysis.materialize(new Relation(counted, Scope.of(counted.defined(), null))
                .filter(Exprs.notNull(inputs.get(0).column().ref())));
        Probe allLines = analysis.probe(
                "the lines to learn patterns from", lines.plan(), lines.scope().columns());
        List<Expr> values = inputs.stream().map(Assignment::value).toList();
        return Deferred.value(allLines, Scalar.KEYWORD, values, firstPass -> {
            Map<List<@Nullable Object>, Brain> brains = new HashMap<>();
            forEach(
                    firstPass,
                    line -> brains.computeIfAbsent(key(line, keys), key -> new Brain(variableAt, leastShare))
                            .count(line.string(0), line.integer(inputs.size())));
            return Deferred.value(allLines, Scalar.KEYWORD, values, secondPass -> {
                forEach(
                        secondPass,
                        line -> Objects.requireNonNull(brains.get(key(line, keys)))
                                .compare(line.string(0)));
                Routine.Java pattern = line -> {
                    Brain brain = brains.get(key(line, keys));
                    return brain == null || line.nullable(0) == null ? null : brain.patternOf(line.string(0));
                };
                return new Expr.Call(
                        Routine.java("brain " + inputs.get(0).column().id(), pattern, Routine.Trait.SEES_NULLS),
                        values,
                        Scalar.KEYWORD);
            });
        });
    }

    private static void forEach(Rows lines, Consumer<Arguments> action) {
        lines.forEach(row -> action.accept(new Arguments(row)));
    }

    private static List<@Nullable Object> key(Arguments line, List<Assignment> keys) {
        List<@Nullable Object> key = new ArrayList<>(keys.size());
        for (int i = 1; i <= keys.size(); i++) {
            key.add(line.nullable(i));
        }
        return key;
    }

    private static double share(@Nullable Word given) {
        if (given == null) {
            return DEFAULT_SHARE;
        }
        double share = given.isNumber() ? Double.parseDouble(given.text()) : -1;
        if (share < 0 || share > 1) {
            throw QueryException.invalid(given.span(), "frequency_threshold_percentage must be between 0 and 1");
        }
        return share;
    }
}
