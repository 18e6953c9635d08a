package dev.crossq.engine.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Walks and rewrites whole plans. */
public final class Plans {
    private Plans() {}

    public static Plan mapAllExpressions(Plan plan, UnaryOperator<Expr> change) {
        return plan.mapInputs(input -> mapAllExpressions(input, change)).mapExpressions(change);
    }

    /** The node with the plan of each subquery in its own expressions replaced. */
    public static Plan mapSubqueries(Plan node, Function<Expr.Subquery, Expr> change) {
        return node.expressions().stream().anyMatch(Exprs::hasSubquery)
                ? node.mapExpressions(expr -> mapSubqueries(expr, change))
                : node;
    }

    private static Expr mapSubqueries(Expr expr, Function<Expr.Subquery, Expr> change) {
        Expr mapped = expr.mapOperands(operand -> mapSubqueries(operand, change));
        return mapped instanceof Expr.Subquery subquery ? change.apply(subquery) : mapped;
    }

    /** The node with its inputs and the plans of its subqueries replaced. */
    public static Plan mapChildren(Plan node, UnaryOperator<Plan> change) {
        return mapSubqueries(node.mapInputs(change), subquery -> subquery.withPlan(change.apply(subquery.plan())));
    }

    /** Every node, those of subqueries too, inputs first. */
    public static List<Plan> nodes(Plan plan) {
        List<Plan> nodes = new ArrayList<>();
        addNodes(plan, nodes);
        return nodes;
    }

    private static Plan addNodes(Plan node, List<Plan> nodes) {
        mapChildren(node, child -> addNodes(child, nodes));
        nodes.add(node);
        return node;
    }

    /** Whether the node turns each row into rows of its own, looking at nothing else. */
    public static boolean isRowByRow(Plan node) {
        return (node instanceof Plan.Filter || node instanceof Plan.Project || node instanceof Plan.Unnest)
                && node.expressions().stream().noneMatch(Exprs::hasSubquery);
    }

    /** The plan, sorted if there are keys, and limited unless the limit is {@link Plan.Limit#ALL}. */
    public static Plan firstRows(Plan plan, List<SortKey> sort, long limit) {
        Plan sorted = sort.isEmpty() ? plan : new Plan.Sort(plan, sort);
        return limit == Plan.Limit.ALL ? sorted : new Plan.Limit(sorted, 0, limit);
    }

    /** Whether the plan is the documents of indices, at most filtered. */
    public static boolean isPlainScan(Plan plan) {
        return (plan instanceof Plan.Filter filter ? filter.input() : plan) instanceof Plan.Scan scan
                && scan.table().isSearchable();
    }

    /** Whether the plan can run by itself, and gives the same when it runs again. */
    public static boolean isRepeatable(Plan plan) {
        return outerColumns(plan).isEmpty()
                && nodes(plan).stream()
                        .flatMap(node -> node.expressions().stream())
                        .allMatch(Exprs::isPure);
    }

    /**
     * Whether a condition may fail, and so must wait for the joins under it to drop their rows. One that links the sides
     * of a cross join does not, since that join would pair every row with every other.
     */
    public static boolean waitsForJoins(Expr condition, Plan input) {
        Set<Column> used = Exprs.columns(condition);
        return Exprs.mayFail(condition)
                && nodes(input).stream()
                        .noneMatch(node -> node instanceof Plan.Join join
                                && join.condition().equals(Exprs.TRUE)
                                && join.inputs().stream()
                                        .noneMatch(side -> Collections.disjoint(used, side.outputs())));
    }

    public static boolean readsIndices(Plan plan) {
        return nodes(plan).stream()
                .anyMatch(node -> node instanceof Plan.Scan scan && scan.table().isSearchable());
    }

    /** The columns that a plan takes from the query around it. */
    public static Set<Column> outerColumns(Plan plan) {
        Set<Column> used = new LinkedHashSet<>();
        Set<Column> defined = new HashSet<>();
        Set<Table> tables = new HashSet<>();
        Deque<Plan> pending = new ArrayDeque<>(List.of(plan));
        while (!pending.isEmpty()) {
            Plan node = pending.pop();
            used.addAll(Exprs.columns(node.expressions()));
            defined.addAll(node.defined());
            pending.addAll(node.inputs());
            if (node instanceof Plan.Scan scan) {
                tables.add(scan.table());
            }
        }
        used.removeIf(column -> defined.contains(column)
                || (column.origin() != null && tables.contains(column.origin().table())));
        return used;
    }
}
