package dev.crossq.engine.execution;

import dev.crossq.ccs.Activity;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.plan.Table;
import dev.crossq.engine.pushdown.Leaders;
import dev.crossq.engine.type.Scalar;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Speeds up steps that want only a few rows of each group: {@code dedup}, a filter on {@code row_number}, and aggregates
 * such as {@code latest}. The cluster names those documents, and the step runs on them alone.
 */
final class FirstOfEach implements Shortcut {
    /** Each shard has a last document of its own. */
    private static final int CANDIDATES_FOR_LAST = 8;

    private final Preparation preparation;
    private final Activity activity;

    FirstOfEach(Preparation preparation, Activity activity) {
        this.preparation = preparation;
        this.activity = activity;
    }

    @Override
    public @Nullable Plan apply(Plan node) {
        if (node instanceof Plan.Filter filter && filter.input() instanceof Plan.Window window) {
            long kept = window.firstRowsKept(filter.condition());
            Plan few = kept < 1 || kept > Leaders.MOST_PER_GROUP
                    ? null
                    : leaders(
                            window,
                            window.spec().partition(),
                            true,
                            List.of(new Leaders.Ranking(
                                    Exprs.TRUE, window.spec().order(), (int) kept, false)));
            return few == null ? null : new Plan.Filter(window.mapInputs(unused -> few), filter.condition());
        }
        return node instanceof Plan.Aggregate aggregate && aggregate.usesInputOrder() ? narrow(aggregate) : null;
    }

    /** The other calls still see every row, so they are computed apart and joined back. */
    private @Nullable Plan narrow(Plan.Aggregate aggregate) {
        Map<Boolean, List<AggregateCall>> calls = aggregate.calls().stream()
                .collect(Collectors.partitioningBy(call -> call.routine().is(Routine.Trait.ORDERED)));
        List<AggregateCall> picks = calls.getOrDefault(true, List.of());
        List<Leaders.Ranking> rankings = picks.stream()
                .map(FirstOfEach::ranking)
                .filter(Objects::nonNull)
                .toList();
        Plan few = rankings.size() < picks.size()
                ? null
                : leaders(
                        aggregate,
                        aggregate.keys().stream().map(Assignment::value).toList(),
                        aggregate.wholeKeys(),
                        rankings);
        if (few == null) {
            return null;
        }
        List<Assignment> keys = aggregate.keys().stream()
                .map(key -> Assignment.of(key.column().name(), key.value()))
                .toList();
        Expr sameGroup = Exprs.and(IntStream.range(0, keys.size())
                .<Expr>mapToObj(i -> new Expr.Compare(
                        Comparison.SAME,
                        aggregate.keys().get(i).column().ref(),
                        keys.get(i).column().ref()))
                .toList());
        return new Plan.Join(
                Plan.JoinKind.LEFT,
                new Plan.Aggregate(
                        aggregate.input(),
                        aggregate.keys(),
                        calls.getOrDefault(false, List.of()),
                        aggregate.wholeKeys()),
                new Plan.Aggregate(few, keys, picks, aggregate.wholeKeys()),
                sameGroup);
    }

    private static Leaders.@Nullable Ranking ranking(AggregateCall call) {
        Routine routine = call.routine();
        Expr eligible = Exprs.and(
                call.filter(),
                Exprs.and(call.arguments().stream().map(Exprs::notNull).toList()));
        if (!call.order().isEmpty()) {
            return routine.equals(Routines.FIRST) ? new Leaders.Ranking(eligible, call.order(), 1, false) : null;
        } else if (routine.equals(Routines.FIRST) || routine.equals(Routines.LAST)) {
            boolean last = routine.equals(Routines.LAST);
            return call.distinct()
                    ? null
                    : new Leaders.Ranking(eligible, List.of(), last ? CANDIDATES_FOR_LAST : 1, last);
        }
        boolean byKey = routine.equals(Routines.AT_LEAST_KEY) || routine.equals(Routines.AT_GREATEST_KEY);
        return byKey
                ? new Leaders.Ranking(
                        eligible,
                        List.of(new SortKey(call.arguments().get(1), routine.equals(Routines.AT_GREATEST_KEY), false)),
                        1,
                        false)
                : null;
    }

    /** The step's input, cut down to the documents that lead their groups; or null. */
    private @Nullable Plan leaders(Plan step, List<Expr> keys, boolean wholeKeys, List<Leaders.Ranking> rankings) {
        Plan input = step.inputs().get(0);
        Plan documents = input instanceof Plan.Sort sort ? sort.input() : input;
        List<SortKey> given = input instanceof Plan.Sort sort ? sort.keys() : List.of();
        if (!Plans.isPlainScan(documents)
                || !Plans.isRepeatable(step)
                || (!given.isEmpty() && rankings.stream().anyMatch(Leaders.Ranking::reversed))) {
            return null;
        }
        List<Leaders.Ranking> ordered = rankings.stream()
                .map(ranking -> new Leaders.Ranking(
                        ranking.eligible(),
                        Stream.concat(ranking.order().stream(), given.stream()).toList(),
                        ranking.count(),
                        ranking.reversed()))
                .toList();
        List<Object> ids =
                Leaders.find(preparation.split(documents, documents.outputs()), keys, wholeKeys, ordered, activity);
        Table table = ((Plan.Scan) Plans.nodes(documents).get(0)).table();
        return ids == null
                ? null
                : new Plan.Filter(
                        input,
                        new Expr.In(
                                Column.of("_id", Scalar.KEYWORD, table, Attribute.Metadata.ID)
                                        .ref(),
                                ids));
    }
}
