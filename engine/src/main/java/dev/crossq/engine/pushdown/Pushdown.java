package dev.crossq.engine.pushdown;

import dev.crossq.ccs.scan.ScanRequest;
import dev.crossq.engine.optimize.Optimizer;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.ExprText;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.pushdown.fetch.DocumentFetch;
import dev.crossq.engine.pushdown.fetch.Fetch;
import dev.crossq.engine.pushdown.fetch.Requirements;
import dev.crossq.engine.pushdown.guard.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Replaces the work above each group of indices with a {@link Fetch}, as far as the answer stays the same. */
public final class Pushdown {
    private final boolean enabled;
    private final boolean assumes;
    private final GroupPushdown groups;

    /**
     * Makes a pushdown.
     *
     * @param enabled false to fetch plain documents
     * @param assumes false if no fetch may rest on a guard
     */
    public Pushdown(boolean enabled, boolean assumes, Optimizer optimizer) {
        this.enabled = enabled;
        this.assumes = assumes;
        this.groups = new GroupPushdown(optimizer, plan -> pushSteps(plan, Requirements.COMPUTED_ON));
    }

    public boolean assumes() {
        return assumes;
    }

    public Plan push(Plan plan, Requirements required) {
        return pushSubqueries(pushSteps(plan, required));
    }

    private Plan pushSubqueries(Plan node) {
        return Plans.mapSubqueries(node.mapInputs(this::pushSubqueries), subquery -> {
            Set<Column> shown = subquery.kind() == Expr.SubqueryKind.SCALAR ? Set.copyOf(subquery.columns()) : Set.of();
            return subquery.withPlan(push(
                    subquery.plan(), new Requirements(ScanRequest.Order.ANY, Requirements.Reading.BLOCKING, shown)));
        });
    }

    private Plan pushSteps(Plan node, Requirements required) {
        Top top = Top.of(node);
        Plan pushed = Selection.matches(top.input())
                ? documents(
                        Selection.of(
                                top.input(),
                                !enabled
                                        ? Selection.Purpose.PLAIN_READING
                                        : assumes ? Selection.Purpose.READING : Selection.Purpose.RESUMABLE_READING),
                        top,
                        required)
                : enabled && top.input() instanceof Plan.Aggregate aggregate ? groups.push(aggregate, top) : null;
        return pushed != null ? pushed : node.mapInputs(below -> pushSteps(below, required.below(node)));
    }

    private Plan documents(Selection selection, Top top, Requirements above) {
        Plan.Limit limit = top.limit();
        Requirements required = limit == null ? above : above.below(limit);
        List<String> reasons = new ArrayList<>(selection.reasons());
        Optional<SortKey> unsortable = top.sort().stream()
                .filter(key -> !enabled || !DocumentFetch.canSort(selection, key, assumes))
                .findFirst();
        unsortable.ifPresent(key -> reasons.add("the sort is local: "
                + (enabled ? "the cluster cannot sort by " + ExprText.of(key.value()) : "pushdown is off")));
        // Where all the rows are loaded anyway, they come faster unsorted.
        if (!top.sort().isEmpty() && (unsortable.isPresent() || required.reading() == Requirements.Reading.BLOCKING)) {
            Requirements all = new Requirements(required.order(), Requirements.Reading.BLOCKING, required.shown());
            return top.over(filtered(selection, new DocumentFetch(selection, List.of(), Plan.Limit.ALL, all, reasons)));
        }
        boolean limits = enabled && selection.residual().isEmpty();
        Plan sorted = filtered(
                selection,
                new DocumentFetch(selection, top.sort(), limits ? top.end() : Plan.Limit.ALL, required, reasons));
        return limits && limit != null && limit.offset() == 0 ? sorted : top.limitOver(sorted);
    }

    private static Plan filtered(Selection selection, Fetch fetch) {
        return Plan.Filter.of(new Plan.Scan(fetch, selection.scan().columns()), Exprs.and(selection.residual()));
    }
}
