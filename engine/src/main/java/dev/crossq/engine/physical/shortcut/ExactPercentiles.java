package dev.crossq.engine.physical.shortcut;

import dev.crossq.engine.optimize.Unions;
import dev.crossq.engine.physical.Preparation;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Deferred;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.Probe;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.pushdown.PartialAggregation;
import dev.crossq.engine.pushdown.fetch.GroupFetch;
import dev.crossq.engine.pushdown.fetch.Requirements;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Speeds up exact percentiles of very many values. It first asks for every distinct value with its count, which is the answer if they
 * are few. Otherwise a {@link PercentileSearch} finds the wanted ones without moving the rest.
 */
final class ExactPercentiles implements Shortcut {
    /** With one more, they fill the first page of a grouping. */
    private static final int FEW_VALUES = 1_999;

    private final Preparation preparation;

    ExactPercentiles(Preparation preparation) {
        this.preparation = preparation;
    }

    @Override
    public @Nullable Plan apply(Plan node) {
        if (!(node instanceof Plan.Aggregate aggregate) || !suits(aggregate)) {
            return null;
        }
        Set<Expr> grouped = Stream.concat(
                        aggregate.keys().stream().map(Assignment::value),
                        aggregate.calls().stream()
                                .filter(PercentileSearch::isPercentile)
                                .map(call -> call.arguments().get(0)))
                .collect(Collectors.toSet());
        PartialAggregation split =
                new PartialAggregation(aggregate, aggregate.input().outputs(), grouped::contains, call -> true);
        Plan.Aggregate byValue = split.partial(aggregate.input());
        Plan firstGroups = byValue == null ? null : firstGroups(byValue);
        if (byValue == null || firstGroups == null) {
            return null;
        }
        // Its rows are either the whole answer or dropped, so nothing that is read later need agree with them.
        Probe probe = new Probe("the distinct values of a percentile, if they are few", firstGroups, byValue.defined());
        return Deferred.plan(probe, node.outputs(), () -> node, answer -> {
            List<@Nullable Object[]> rows = answer.toList();
            if (rows.stream().anyMatch(row -> Arrays.stream(row).allMatch(Objects::isNull))) {
                return node;
            }
            return rows.size() <= FEW_VALUES
                    ? split.merged(new Plan.Values(byValue.defined(), rows))
                    : new PercentileSearch(aggregate, preparation).start();
        });
    }

    private static boolean suits(Plan.Aggregate aggregate) {
        return aggregate.calls().stream().anyMatch(PercentileSearch::isPercentile)
                && aggregate.calls().stream()
                        .allMatch(call -> PercentileSearch.isPercentile(call)
                                || (Routines.isSimpleAggregate(call.routine()) && !call.distinct()))
                && aggregate.keys().stream()
                        .allMatch(key -> key.value().type() instanceof Scalar
                                && !Types.isFloating(key.value().type()))
                && Plans.isPlainScan(aggregate.input())
                && Plans.isRepeatable(aggregate);
    }

    /** One more than a few of each request's groups; null unless the clusters can do all of that. */
    private @Nullable Plan firstGroups(Plan.Aggregate grouping) {
        Plan documents = preparation.split(grouping.input(), grouping.input().outputs());
        Plan.SetOperation union = Unions.match(documents);
        List<Plan.Aggregate> parts = union == null
                ? List.of(grouping.over(documents))
                : union.branches().stream()
                        .map(branch -> grouping.over(branch.plan()).mapExpressions(Unions.into(union, branch)))
                        .toList();
        List<Column> columns = grouping.defined();
        List<Plan> fetches = new ArrayList<>();
        for (Plan part : parts) {
            Plan pushed = preparation.push(
                    preparation.optimize(new Plan.Limit(part, 0, FEW_VALUES + 1), columns),
                    columns,
                    Requirements.ofResult(columns));
            if (!(pushed instanceof Plan.Limit limit
                    && limit.input() instanceof Plan.Scan scan
                    && scan.table() instanceof GroupFetch fetch)) {
                return null;
            }
            fetches.add(limit.mapInputs(unused -> new Plan.Scan(fetch.tentatively(), scan.columns())));
        }
        return Unions.of(fetches, columns);
    }
}
