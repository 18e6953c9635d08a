package dev.crossq.engine.local;

import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.source.LocalTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes one node of a plan as a SELECT around those of its inputs. */
final class NodeWriter implements Plan.Visitor<SqlRelation> {
    private final PlanWriter plans;
    private final Set<Column> outer;
    private final long rowLimit;

    /** The node's one input, if it has been written already. */
    private final @Nullable SqlRelation written;

    private NodeWriter(PlanWriter plans, Set<Column> outer, long rowLimit, @Nullable SqlRelation written) {
        this.plans = plans;
        this.outer = outer;
        this.rowLimit = rowLimit;
        this.written = written;
    }

    /**
     * @param outer the columns of the queries around it that hold arrays
     * @param rowLimit how many of its rows are used
     */
    static SqlRelation write(PlanWriter plans, Plan given, Set<Column> outer, long rowLimit) {
        Plan plan = VolatileArguments.computedOnce(given);
        NodeWriter writer = new NodeWriter(plans, outer, rowLimit, null);
        plans.noteLambdas(plan);
        if (plan.inputs().size() != 1
                || plan.expressions().stream().noneMatch(expr -> Exprs.contains(expr, NodeWriter::becomesSubquery))) {
            return plan.accept(writer);
        }
        // DuckDB turns a subquery into a join, which keeps no order.
        SqlRelation input = writer.input(plan);
        ExistsWriter exists = new ExistsWriter(plans, plan.inputs().get(0), input.withOrder(input.order(), false));
        Plan rest = Plans.mapSubqueries(plan, exists::replace);
        plans.noteLambdas(rest);
        return rest.accept(new NodeWriter(plans, outer, rowLimit, exists.rows()));
    }

    @Override
    public SqlRelation visit(Plan.Scan scan) {
        return leaf(scan.columns(), ((LocalTable) scan.table()).read(scan.columns(), rowLimit));
    }

    @Override
    public SqlRelation visit(Plan.Values values) {
        Feed feed = new Feed(values.columns(), values.rows(), 0, plans.query()::fail);
        return leaf(
                values.columns(),
                StoredTable.reading(plans.query().from(feed), values.columns(), feed.withArrays(), values.columns()));
    }

    @Override
    public SqlRelation visit(Plan.SetOperation operation) {
        return plans.barriers().above(operation, new SetWriter(plans, operation, outer).write());
    }

    @Override
    public SqlRelation visit(Plan.Join join) {
        return plans.join(join, plans.write(join.left(), outer), plans.write(join.right(), outer));
    }

    @Override
    public SqlRelation visit(Plan.Aggregate aggregate) {
        return plans.barriers().above(aggregate, new AggregateWriter(plans, aggregate, input(aggregate)).write());
    }

    @Override
    public SqlRelation visit(Plan.Window window) {
        return new WindowWriter(plans, window, input(window)).write();
    }

    @Override
    public SqlRelation visit(Plan.Project project) {
        return written == null && onlyAdds(project) && onlyAdds(project.input())
                ? additions(project)
                : project(project, input(project));
    }

    @Override
    public SqlRelation visit(Plan.Limit limit) {
        SqlRelation input = input(limit);
        String clauses = (limit.count() >= 1L << 62 ? "" : " LIMIT " + limit.count())
                + (limit.offset() == 0 ? "" : " OFFSET " + Math.min(limit.offset(), (1L << 62) - 1));
        // What uses the outer query becomes a join too.
        SqlRelation rows = Plans.outerColumns(limit).isEmpty() ? input : input.withOrder(input.order(), false);
        return rows.followedBy(rows.ensureOrder() + clauses);
    }

    /** Writes a node's one input, which a table may cut down to the rows that the node uses. */
    private SqlRelation input(Plan plan) {
        if (written != null) {
            return written;
        }
        Plan input = plan.inputs().get(0);
        if (plan instanceof Plan.Filter filter && input instanceof Plan.Scan scan) {
            return leaf(scan.columns(), ((LocalTable) scan.table()).read(scan.columns(), filter.condition()));
        }
        if (plan instanceof Plan.Filter filter
                && input instanceof Plan.Join join
                && join.kind() == Plan.JoinKind.INNER) {
            plans.noteLambdas(join);
            return new JoinWriter(plans, join, plans.write(join.left(), outer), plans.write(join.right(), outer))
                    .narrowedBy(filter.condition())
                    .write();
        }
        return write(
                plans,
                input,
                outer,
                plan instanceof Plan.Limit limit
                        ? limit.end()
                        : plan instanceof Plan.Project ? rowLimit : Plan.Limit.ALL);
    }

    private static boolean onlyAdds(Plan plan) {
        return plan instanceof Plan.Project
                && plan.keepsInput()
                && plan.expressions().stream().noneMatch(expr -> Exprs.contains(expr, NodeWriter::becomesSubquery));
    }

    /** Writes a run of added columns in as few SELECTs as their order allows, since DuckDB is slow to bind deep ones. */
    private SqlRelation additions(Plan top) {
        Deque<Plan.Project> run = new ArrayDeque<>();
        Plan below = top;
        for (; onlyAdds(below); below = below.inputs().get(0)) {
            run.push((Plan.Project) below);
        }
        Map<Column, Integer> depths = new HashMap<>();
        Map<Integer, List<Assignment>> layers = new TreeMap<>();
        for (Plan.Project project : run) {
            plans.noteLambdas(project);
            for (Assignment assignment : project.assignments()) {
                int depth = 1
                        + Exprs.columns(assignment.value()).stream()
                                .mapToInt(column -> depths.getOrDefault(column, 0))
                                .max()
                                .orElse(0);
                depths.put(assignment.column(), depth);
                layers.computeIfAbsent(depth, unused -> new ArrayList<>()).add(assignment);
            }
        }
        SqlRelation rows = write(plans, below, outer, rowLimit);
        for (List<Assignment> layer : layers.values()) {
            rows = project(new Plan.Project(below, layer, true), rows);
        }
        return rows;
    }

    private static boolean becomesSubquery(Expr expr) {
        return expr instanceof Expr.Subquery
                || (expr instanceof Expr.In in && in.candidates().size() > ExprWriter.LONGEST_PLAIN_LIST);
    }

    /** A cast that may fail sees only the rows that get that far. */
    @Override
    public SqlRelation visit(Plan.Filter filter) {
        SqlRelation input = input(filter);
        Map<Boolean, List<Expr>> terms = Exprs.conjuncts(filter.condition()).stream()
                .collect(Collectors.partitioningBy(term -> Plans.waitsForJoins(term, filter.input())));
        SqlRelation rows = where(input, terms.getOrDefault(false, List.of()));
        List<Expr> risky = terms.getOrDefault(true, List.of());
        boolean guarded = risky.size() < Exprs.conjuncts(filter.condition()).size()
                || !filter.input().inputs().isEmpty();
        return where(guarded && !risky.isEmpty() ? rows.closedToFilters() : rows, risky);
    }

    private SqlRelation where(SqlRelation input, List<Expr> terms) {
        return terms.isEmpty()
                ? input
                : input.followedBy(" WHERE " + plans.expressions(input).truth(Exprs.and(terms)));
    }

    private SqlRelation leaf(List<Column> columns, LocalTable.Reading reading) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            values.add(reading.values().get(i) + " AS " + SqlText.name(columns.get(i)));
        }
        List<SqlRelation.Key> order = new ArrayList<>();
        for (String key : reading.order()) {
            order.add(SqlRelation.Key.ascending(plans.newName("o")));
            values.add(key + " AS " + order.get(order.size() - 1).column());
        }
        Set<Column> multi = new HashSet<>(outer);
        columns.forEach(multi::remove);
        multi.addAll(reading.arrays());
        return new SqlRelation(plans.selectList(values) + " FROM " + reading.from(), multi, order, true);
    }

    private SqlRelation project(Plan.Project project, SqlRelation input) {
        List<String> values = new ArrayList<>(
                project.keepsInput()
                        ? List.of("*")
                        : input.order().stream().map(SqlRelation.Key::column).toList());
        Set<Column> multi = new HashSet<>(input.multi());
        boolean barred = false;
        for (Assignment assignment : project.assignments()) {
            ExprWriter.Value value = plans.expressions(input).write(assignment.value());
            barred |= plans.barriers().define(assignment.column(), value.sql());
            values.add(value.sql() + " AS " + SqlText.name(assignment.column()));
            if (value.multi()) {
                multi.add(assignment.column());
            }
        }
        SqlRelation rows =
                new SqlRelation(plans.selectList(values) + input.from(), multi, input.order(), input.inOrder());
        return barred ? rows.closedToFilters() : rows;
    }

    @Override
    public SqlRelation visit(Plan.Sort sort) {
        SqlRelation input = input(sort);
        List<String> values = new ArrayList<>();
        List<SqlRelation.Key> order = new ArrayList<>();
        for (SortKey key : sort.keys()) {
            String name = plans.newName("o");
            values.add(plans.expressions(input).sortValue(key) + " AS " + name);
            order.add(SqlRelation.Key.of(name, key));
        }
        order.addAll(input.order());
        return input.adding(values).withOrder(order, false);
    }

    @Override
    public SqlRelation visit(Plan.Unnest unnest) {
        SqlRelation input = input(unnest);
        String list = plans.newName("l");
        String position = plans.newName("o");
        String elements =
                unnest.keepsEmpty() ? "CASE WHEN len(" + list + ") > 0 THEN " + list + " ELSE [NULL] END" : list;
        List<SqlRelation.Key> order = new ArrayList<>(input.order());
        order.add(SqlRelation.Key.ascending(position));
        return input.adding(List.of(plans.expressions(input).single(unnest.array()) + " AS " + list))
                .adding(List.of(
                        "unnest(" + elements + ") AS " + SqlText.name(unnest.element()),
                        "unnest(range(len(" + elements + "))) AS " + position))
                .withOrder(order, input.inOrder());
    }
}
