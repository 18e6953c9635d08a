package dev.crossq.engine.optimize;

import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.WindowSpec;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Drops what nothing uses, and gives each scan exactly the columns that are. */
public final class PruneColumns {
    private PruneColumns() {}

    public static Plan prune(Plan plan, Collection<Column> wanted) {
        Set<Column> needed = new LinkedHashSet<>(wanted);
        Plan node = Plans.mapSubqueries(
                narrow(plan, needed), subquery -> subquery.withPlan(prune(subquery.plan(), subquery.columns())));
        if (node instanceof Plan.SetOperation operation) {
            return new Plan.SetOperation(
                    operation.kind(),
                    operation.branches().stream()
                            .map(branch -> new Plan.Branch(prune(branch.plan(), branch.columns()), branch.columns()))
                            .toList(),
                    operation.columns());
        }
        if (!node.keepsInput()) {
            needed.clear();
        } else if (!node.inputs().isEmpty()) {
            node.defined().forEach(needed::remove);
        }
        needed.addAll(Exprs.columns(node.expressions()));
        Plan pruned = node.mapInputs(input -> prune(input, needed));
        boolean addsNothing = (pruned instanceof Plan.Window || (pruned instanceof Plan.Project && pruned.keepsInput()))
                && pruned.defined().isEmpty();
        return addsNothing ? pruned.inputs().get(0) : pruned;
    }

    private static Plan narrow(Plan plan, Set<Column> needed) {
        if (plan instanceof Plan.Scan scan) {
            Set<Column> known = new HashSet<>(scan.columns());
            return new Plan.Scan(
                    scan.table(),
                    needed.stream()
                            .filter(column -> known.contains(column)
                                    || (column.origin() != null
                                            && column.origin().table().equals(scan.table())))
                            .toList());
        } else if (plan instanceof Plan.Project project) {
            return new Plan.Project(
                    project.input(),
                    project.assignments().stream()
                            .filter(assignment -> needed.contains(assignment.column()))
                            .toList(),
                    project.keepsInput());
        } else if (plan instanceof Plan.Aggregate aggregate) {
            return new Plan.Aggregate(
                    aggregate.input(), aggregate.keys(), used(aggregate.calls(), needed), aggregate.wholeKeys());
        } else if (plan instanceof Plan.Window window) {
            List<AggregateCall> calls = used(window.calls(), needed);
            return new Plan.Window(
                    window.input(), calls.isEmpty() ? WindowSpec.partitionedBy(List.of()) : window.spec(), calls);
        } else if (plan instanceof Plan.SetOperation union && union.kind() == Plan.SetKind.UNION_ALL) {
            int[] kept = IntStream.range(0, union.columns().size())
                    .filter(i -> needed.contains(union.columns().get(i)))
                    .toArray();
            UnaryOperator<List<Column>> keep =
                    columns -> Arrays.stream(kept).mapToObj(columns::get).toList();
            return new Plan.SetOperation(
                    union.kind(),
                    union.branches().stream()
                            .map(branch -> new Plan.Branch(branch.plan(), keep.apply(branch.columns())))
                            .toList(),
                    keep.apply(union.columns()));
        }
        return plan;
    }

    private static List<AggregateCall> used(List<AggregateCall> calls, Set<Column> needed) {
        return calls.stream().filter(call -> needed.contains(call.column())).toList();
    }
}
