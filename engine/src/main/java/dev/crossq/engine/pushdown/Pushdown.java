package dev.crossq.engine.pushdown;

import dev.crossq.ccs.search.ScanRequest;
import dev.crossq.engine.optimize.Optimizer;
import dev.crossq.engine.optimize.Unions;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.ExprText;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replaces the work above each group of indices with a {@link Fetch}, as far as the answer stays the same. */
public final class Pushdown {
    private final boolean enabled;
    private final boolean assumes;
    private final Optimizer optimizer;

    /**
     * Makes a pushdown.
     *
     * @param enabled false to fetch plain documents
     * @param assumes false if no fetch may ask for a {@link Replan}
     */
    public Pushdown(boolean enabled, boolean assumes, Optimizer optimizer) {
        this.enabled = enabled;
        this.assumes = assumes;
        this.optimizer = optimizer;
    }

    public Plan push(Plan node, Demand demand) {
        Plan.Limit limit = node instanceof Plan.Limit given ? given : null;
        Plan belowLimit = limit == null ? node : limit.input();
        List<SortKey> sort = belowLimit instanceof Plan.Sort sorted ? sorted.keys() : List.of();
        Plan input = belowLimit instanceof Plan.Sort sorted ? sorted.input() : belowLimit;
        Plan pushed = Selection.matches(input)
                ? documents(Selection.of(input, enabled, assumes), sort, limit, demand)
                : enabled && input instanceof Plan.Aggregate aggregate ? groups(aggregate, sort, limit) : null;
        return pushed != null ? pushed : withSubqueries(node.mapInputs(below -> push(below, demand.below(node))));
    }

    private Plan withSubqueries(Plan node) {
        return Plans.mapSubqueries(
                node,
                subquery -> subquery.withPlan(push(
                        subquery.plan(),
                        new Demand(
                                ScanRequest.Order.ANY,
                                Demand.Reading.BLOCKING,
                                subquery.kind() == Expr.SubqueryKind.SCALAR
                                        ? Set.copyOf(subquery.columns())
                                        : Set.of()))));
    }

    private Plan documents(Selection selection, List<SortKey> sort, Plan.@Nullable Limit limit, Demand above) {
        Demand demand = limit == null ? above : above.below(limit);
        List<String> reasons = new ArrayList<>(selection.reasons());
        Optional<SortKey> unsortable = sort.stream()
                .filter(key -> !enabled || !DocumentFetch.canSort(selection, key, assumes))
                .findFirst();
        unsortable.ifPresent(key -> reasons.add("the sort is local: "
                + (enabled ? "the cluster cannot sort by " + ExprText.of(key.value()) : "pushdown is off")));
        // All the rows are loaded anyway, and they come faster unsorted.
        boolean sorts = sort.isEmpty() || (unsortable.isEmpty() && demand.reading() != Demand.Reading.BLOCKING);
        boolean limits =
                enabled && sorts && limit != null && selection.residual().isEmpty();
        Fetch fetch = new DocumentFetch(
                selection,
                sorts ? sort : List.of(),
                limits && limit != null ? limit.end() : Plan.Limit.ALL,
                sorts ? demand : new Demand(demand.order(), Demand.Reading.BLOCKING, demand.shown()),
                reasons);
        Plan filtered = withSubqueries(
                Plan.Filter.of(new Plan.Scan(fetch, selection.scan().columns()), Exprs.and(selection.residual())));
        return finish(
                filtered, sorts ? List.of() : sort, limits && limit != null && limit.offset() == 0 ? null : limit);
    }

    private Plan finish(Plan rows, List<SortKey> sort, Plan.@Nullable Limit limit) {
        Plan sorted = sort.isEmpty() ? rows : withSubqueries(new Plan.Sort(rows, sort));
        return limit == null ? sorted : limit.mapInputs(unused -> sorted);
    }

    private @Nullable Plan groups(Plan.Aggregate aggregate, List<SortKey> sort, Plan.@Nullable Limit limit) {
        Plan input = aggregate.input();
        Plan grouped;
        if (Selection.matches(input)) {
            Selection selection = Selection.of(input, true, true);
            Plan whole = selection.residual().isEmpty()
                    ? GroupFetch.plan(
                            selection, aggregate, sort, limit == null ? Plan.Limit.ALL : limit.end(), List.of())
                    : null;
            if (whole != null) {
                return finish(withSubqueries(whole), List.of(), limit);
            }
            grouped = byInputs(aggregate, selection, true);
            grouped = grouped != null ? grouped : byInputs(aggregate, selection, false);
        } else {
            Plan.SetOperation union = Unions.match(input);
            grouped = union != null ? inEachBranch(aggregate, union) : beforeJoin(aggregate);
        }
        return grouped == null ? null : finish(grouped, sort, limit);
    }

    /** Has the cluster group by the fields, and maybe the conditions, that the rest is computed from. */
    private @Nullable Plan byInputs(Plan.Aggregate aggregate, Selection selection, boolean byConditions) {
        AggregateSplit split = new AggregateSplit(
                aggregate,
                selection.scan().columns(),
                key -> GroupKey.of(key, selection, true) != null
                        || (byConditions && GroupChoice.of(key, selection) != null),
                call -> GroupMetric.of(call, selection) != null);
        Expr residual = split.between(Exprs.and(selection.residual()));
        Plan.Aggregate partial = split.partial(aggregate.input());
        List<String> reasons = new ArrayList<>(selection.reasons());
        reasons.add("the cluster groups by what the answer is computed from, and the rest is local");
        Plan groups = partial == null ? null : GroupFetch.plan(selection, partial, List.of(), Plan.Limit.ALL, reasons);
        return groups == null ? null : withSubqueries(split.merged(withSubqueries(Plan.Filter.of(groups, residual))));
    }

    private @Nullable Plan inEachBranch(Plan.Aggregate aggregate, Plan.SetOperation union) {
        AggregateSplit split =
                new AggregateSplit(aggregate, union.columns(), key -> !Exprs.hasSubquery(key), call -> true);
        Plan.Aggregate partial = split.partial(union);
        if (partial == null || !Plans.readsIndices(union)) {
            return null;
        }
        List<Plan> branches = union.branches().stream()
                .map(branch -> pushPartial(partial.over(branch.plan()).mapExpressions(Unions.into(union, branch))))
                .toList();
        return withSubqueries(split.merged(Unions.of(branches, partial.defined())));
    }

    /** Groups one side of a join by what the join and the grouping use of it. */
    private @Nullable Plan beforeJoin(Plan.Aggregate aggregate) {
        Plan.Filter filter = aggregate.input() instanceof Plan.Filter given ? given : null;
        if (!((filter == null ? aggregate.input() : filter.input()) instanceof Plan.Join join)) {
            return null;
        }
        boolean inner = join.kind() == Plan.JoinKind.INNER;
        Plan grouped = join.kind() == Plan.JoinKind.RIGHT || join.kind() == Plan.JoinKind.FULL
                ? null
                : beforeJoin(aggregate, filter, join);
        return grouped != null || !(inner || join.kind() == Plan.JoinKind.RIGHT)
                ? grouped
                : beforeJoin(
                        aggregate,
                        filter,
                        new Plan.Join(
                                inner ? join.kind() : Plan.JoinKind.LEFT,
                                /* left= */ join.right(),
                                /* right= */ join.left(),
                                join.condition()));
    }

    private @Nullable Plan beforeJoin(Plan.Aggregate aggregate, Plan.@Nullable Filter filter, Plan.Join join) {
        if (!Plans.readsIndices(join.left())) {
            return null;
        }
        AggregateSplit split =
                new AggregateSplit(aggregate, join.left().outputs(), key -> !Exprs.hasSubquery(key), call -> true);
        Expr on = split.between(join.condition());
        Expr where = split.between(filter == null ? Exprs.TRUE : filter.condition());
        Plan.Aggregate partial = split.partial(join.left());
        Plan left = partial == null ? null : pushPartial(partial);
        if (left == null
                || Plans.nodes(left).stream()
                        .noneMatch(node -> node instanceof Plan.Scan scan && scan.table() instanceof GroupFetch)) {
            return null;
        }
        Plan right = push(join.right(), new Demand(ScanRequest.Order.ANY, Demand.Reading.BLOCKING, Set.of()));
        return withSubqueries(split.merged(
                withSubqueries(Plan.Filter.of(withSubqueries(new Plan.Join(join.kind(), left, right, on)), where))));
    }

    private Plan pushPartial(Plan.Aggregate partial) {
        return push(
                optimizer.optimize(partial, partial.defined()),
                new Demand(ScanRequest.Order.ANY, Demand.Reading.BLOCKING, Set.of()));
    }
}
