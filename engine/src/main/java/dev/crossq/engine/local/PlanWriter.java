package dev.crossq.engine.local;

import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.source.LocalTable;
import dev.crossq.engine.type.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes a plan as one SQL query, a nested SELECT for each node. Columns are named by their ids. */
public final class PlanWriter {
    /**
     * A whole query, with the columns x0, x1, ….
     *
     * @param multi the positions of the columns that hold arrays although their type is not an Array. Each is a struct
     *     with the list {@code items} and the boolean {@code bare}.
     */
    public record Select(String sql, List<Type> types, BitSet multi) {}

    private final Workspace workspace;
    private final LocalQuery query;
    private final Casts casts;
    private final Set<Expr> insideLambdas = Collections.newSetFromMap(new IdentityHashMap<>());
    private final FilterBarriers barriers = new FilterBarriers();
    private int names;

    PlanWriter(Workspace workspace, LocalQuery query, Casts casts) {
        this.workspace = workspace;
        this.query = query;
        this.casts = casts;
    }

    Workspace workspace() {
        return workspace;
    }

    LocalQuery query() {
        return query;
    }

    Casts casts() {
        return casts;
    }

    String newName(String prefix) {
        return prefix + ++names;
    }

    boolean allowsSubqueries(Expr expr) {
        return !insideLambdas.contains(expr);
    }

    ExprWriter expressions(SqlRelation input) {
        return new ExprWriter(this, input.multi(), false);
    }

    Select select(Plan plan, List<Column> columns) {
        SqlRelation rows = write(plan, Set.of());
        BitSet multi = new BitSet();
        List<String> values = new ArrayList<>();
        for (Column column : columns) {
            multi.set(values.size(), rows.multi().contains(column));
            values.add(SqlText.name(column) + " AS x" + values.size());
        }
        return new Select(
                selectList(values) + rows.from() + rows.ensureOrder(),
                columns.stream().map(Column::type).toList(),
                multi);
    }

    String selectList(List<String> values) {
        return "SELECT " + (values.isEmpty() ? "1 AS " + newName("u") : String.join(", ", values));
    }

    SqlRelation write(Plan plan, Set<Column> outer) {
        return write(plan, outer, Plan.Limit.ALL);
    }

    private SqlRelation write(Plan given, Set<Column> outer, long rowLimit) {
        Plan plan = VolatileArguments.computedOnce(given);
        if (plan instanceof Plan.Scan scan) {
            return leaf(scan.columns(), ((LocalTable) scan.table()).read(scan.columns(), rowLimit), outer);
        } else if (plan instanceof Plan.Values values) {
            Feed feed = new Feed(values.columns(), values.rows(), 0, query::fail);
            return leaf(
                    values.columns(),
                    StoredTable.reading(query.from(feed), values.columns(), feed.withArrays(), values.columns()),
                    outer);
        } else if (plan instanceof Plan.SetOperation operation) {
            SqlRelation rows = new SetWriter(this, operation, outer).write();
            return barriers.above(operation, rows);
        }
        if (onlyAdds(plan) && onlyAdds(plan.inputs().get(0))) {
            return additions(plan, outer, rowLimit);
        }
        plan.expressions().forEach(expr -> noteLambdas(expr, false));
        if (plan instanceof Plan.Join join) {
            return join(join, write(join.left(), outer), write(join.right(), outer));
        }
        SqlRelation input = input(plan, outer, rowLimit);
        // DuckDB turns a subquery into a join, which keeps no order.
        boolean joins = plan.expressions().stream().anyMatch(expr -> Exprs.contains(expr, PlanWriter::becomesSubquery));
        if (!joins) {
            return onInput(plan, input);
        }
        ExistsWriter exists = new ExistsWriter(this, plan.inputs().get(0), input.withOrder(input.order(), false));
        Plan rest = Plans.mapSubqueries(plan, exists::replace);
        rest.expressions().forEach(expr -> noteLambdas(expr, false));
        return onInput(rest, exists.rows());
    }

    /** Writes a node's one input, which a table may cut down to the rows that the node uses. */
    private SqlRelation input(Plan plan, Set<Column> outer, long rowLimit) {
        Plan input = plan.inputs().get(0);
        if (plan instanceof Plan.Filter filter && input instanceof Plan.Scan scan) {
            return leaf(scan.columns(), ((LocalTable) scan.table()).read(scan.columns(), filter.condition()), outer);
        }
        if (plan instanceof Plan.Filter filter
                && input instanceof Plan.Join join
                && join.kind() == Plan.JoinKind.INNER) {
            join.expressions().forEach(expr -> noteLambdas(expr, false));
            return new JoinWriter(this, join, write(join.left(), outer), write(join.right(), outer))
                    .narrowedBy(filter.condition())
                    .write();
        }
        return write(
                input,
                outer,
                plan instanceof Plan.Limit limit
                        ? limit.end()
                        : plan instanceof Plan.Project ? rowLimit : Plan.Limit.ALL);
    }

    private static boolean onlyAdds(Plan plan) {
        return plan instanceof Plan.Project
                && plan.keepsInput()
                && plan.expressions().stream().noneMatch(expr -> Exprs.contains(expr, PlanWriter::becomesSubquery));
    }

    /** Writes a run of added columns in as few SELECTs as their order allows, since DuckDB is slow to bind deep ones. */
    private SqlRelation additions(Plan top, Set<Column> outer, long rowLimit) {
        Deque<Plan.Project> run = new ArrayDeque<>();
        Plan below = top;
        for (; onlyAdds(below); below = below.inputs().get(0)) {
            run.push((Plan.Project) below);
        }
        Map<Column, Integer> depths = new HashMap<>();
        Map<Integer, List<Assignment>> layers = new TreeMap<>();
        for (Plan.Project project : run) {
            for (Assignment assignment : project.assignments()) {
                noteLambdas(assignment.value(), false);
                int depth = 1
                        + Exprs.columns(assignment.value()).stream()
                                .mapToInt(column -> depths.getOrDefault(column, 0))
                                .max()
                                .orElse(0);
                depths.put(assignment.column(), depth);
                layers.computeIfAbsent(depth, unused -> new ArrayList<>()).add(assignment);
            }
        }
        SqlRelation rows = write(below, outer, rowLimit);
        for (List<Assignment> layer : layers.values()) {
            rows = project(new Plan.Project(below, layer, true), rows);
        }
        return rows;
    }

    private static boolean becomesSubquery(Expr expr) {
        return expr instanceof Expr.Subquery
                || (expr instanceof Expr.In in && in.candidates().size() > ExprWriter.LONGEST_PLAIN_LIST);
    }

    private void noteLambdas(Expr expr, boolean inside) {
        if (inside) {
            insideLambdas.add(expr);
        }
        expr.operands().forEach(operand -> noteLambdas(operand, inside || expr instanceof Expr.Lambda));
    }

    private SqlRelation onInput(Plan plan, SqlRelation input) {
        if (plan instanceof Plan.Filter filter) {
            return filter(filter, input);
        } else if (plan instanceof Plan.Project project) {
            return project(project, input);
        } else if (plan instanceof Plan.Sort sort) {
            return sort(sort, input);
        } else if (plan instanceof Plan.Limit limit) {
            String clauses = (limit.count() >= 1L << 62 ? "" : " LIMIT " + limit.count())
                    + (limit.offset() == 0 ? "" : " OFFSET " + Math.min(limit.offset(), (1L << 62) - 1));
            // What uses the outer query becomes a join too.
            SqlRelation rows = Plans.outerColumns(limit).isEmpty() ? input : input.withOrder(input.order(), false);
            return rows.followedBy(rows.ensureOrder() + clauses);
        } else if (plan instanceof Plan.Aggregate aggregate) {
            return barriers.above(aggregate, new AggregateWriter(this, aggregate, input).write());
        } else if (plan instanceof Plan.Window window) {
            return new WindowWriter(this, window, input).write();
        }
        return unnest((Plan.Unnest) plan, input);
    }

    /** A cast that may fail sees only the rows that get that far. */
    private SqlRelation filter(Plan.Filter filter, SqlRelation input) {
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
                : input.followedBy(" WHERE " + expressions(input).truth(Exprs.and(terms)));
    }

    private SqlRelation leaf(List<Column> columns, LocalTable.Reading reading, Set<Column> outer) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            values.add(reading.values().get(i) + " AS " + SqlText.name(columns.get(i)));
        }
        List<SqlRelation.Key> order = new ArrayList<>();
        for (String key : reading.order()) {
            order.add(SqlRelation.Key.ascending(newName("o")));
            values.add(key + " AS " + order.get(order.size() - 1).column());
        }
        Set<Column> multi = new HashSet<>(outer);
        columns.forEach(multi::remove);
        multi.addAll(reading.arrays());
        return new SqlRelation(selectList(values) + " FROM " + reading.from(), multi, order, true);
    }

    private SqlRelation project(Plan.Project project, SqlRelation input) {
        List<String> values = new ArrayList<>(
                project.keepsInput()
                        ? List.of("*")
                        : input.order().stream().map(SqlRelation.Key::column).toList());
        Set<Column> multi = new HashSet<>(input.multi());
        boolean barred = false;
        for (Assignment assignment : project.assignments()) {
            ExprWriter.Value value = expressions(input).write(assignment.value());
            barred |= barriers.define(assignment.column(), value.sql());
            values.add(value.sql() + " AS " + SqlText.name(assignment.column()));
            if (value.multi()) {
                multi.add(assignment.column());
            }
        }
        SqlRelation rows = new SqlRelation(selectList(values) + input.from(), multi, input.order(), input.inOrder());
        return barred ? rows.closedToFilters() : rows;
    }

    private SqlRelation sort(Plan.Sort sort, SqlRelation input) {
        List<String> values = new ArrayList<>();
        List<SqlRelation.Key> order = new ArrayList<>();
        for (SortKey key : sort.keys()) {
            String name = newName("o");
            values.add(expressions(input).sortValue(key) + " AS " + name);
            order.add(SqlRelation.Key.of(name, key));
        }
        order.addAll(input.order());
        return input.adding(values).withOrder(order, false);
    }

    SqlRelation join(Plan.Join join, SqlRelation left, SqlRelation right) {
        return new JoinWriter(this, join, left, right).write();
    }

    private SqlRelation unnest(Plan.Unnest unnest, SqlRelation input) {
        String list = newName("l");
        String position = newName("o");
        String elements =
                unnest.keepsEmpty() ? "CASE WHEN len(" + list + ") > 0 THEN " + list + " ELSE [NULL] END" : list;
        List<SqlRelation.Key> order = new ArrayList<>(input.order());
        order.add(SqlRelation.Key.ascending(position));
        return input.adding(List.of(expressions(input).single(unnest.array()) + " AS " + list))
                .adding(List.of(
                        "unnest(" + elements + ") AS " + SqlText.name(unnest.element()),
                        "unnest(range(len(" + elements + "))) AS " + position))
                .withOrder(order, input.inOrder());
    }
}
