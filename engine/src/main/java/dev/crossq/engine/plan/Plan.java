package dev.crossq.engine.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A relational operator. Rows have an order, which every node keeps unless it says otherwise. One subplan may stand in
 * several places, but a column may come from only one side of a join.
 */
public sealed interface Plan {
    /** Work that differs for every kind of node, so that a new kind cannot be missed. */
    interface Visitor<R> {
        R visit(Scan scan);

        R visit(Values values);

        R visit(Filter filter);

        R visit(Project project);

        R visit(Aggregate aggregate);

        R visit(Window window);

        R visit(Join join);

        R visit(SetOperation operation);

        R visit(Sort sort);

        R visit(Limit limit);

        R visit(Unnest unnest);
    }

    <R> R accept(Visitor<R> visitor);

    /** The columns that this node itself brings about. */
    List<Column> defined();

    /** The node with each input replaced. */
    Plan mapInputs(UnaryOperator<Plan> change);

    /** The node with each of its own expressions replaced. */
    default Plan mapExpressions(UnaryOperator<Expr> change) {
        return this;
    }

    /** All the columns that it gives. A scan knows its own only once columns are pruned. */
    default List<Column> outputs() {
        List<Column> outputs = new ArrayList<>();
        if (keepsInput()) {
            inputs().forEach(input -> outputs.addAll(input.outputs()));
        }
        outputs.addAll(defined());
        return outputs;
    }

    /** Whether the columns of its inputs pass through it. */
    default boolean keepsInput() {
        return true;
    }

    default List<Plan> inputs() {
        List<Plan> inputs = new ArrayList<>();
        mapInputs(input -> {
            inputs.add(input);
            return input;
        });
        return inputs;
    }

    default List<Expr> expressions() {
        List<Expr> expressions = new ArrayList<>();
        mapExpressions(expr -> {
            expressions.add(expr);
            return expr;
        });
        return expressions;
    }

    /** Reads a table. Analysis leaves {@code columns} empty: pruning fills in those that are used. */
    record Scan(Table table, List<Column> columns) implements Plan {
        @Override
        public List<Column> defined() {
            return columns;
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> change) {
            return this;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** Constant rows, each with a value for each column. */
    record Values(List<Column> columns, List<@Nullable Object[]> rows) implements Plan {
        /** One row with no columns, to compute constants on. */
        public static Values oneRow() {
            return new Values(List.of(), Collections.singletonList(new Object[0]));
        }

        @Override
        public List<Column> defined() {
            return columns;
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> change) {
            return this;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Filter(Plan input, Expr condition) implements Plan {
        public static Plan of(Plan input, Expr condition) {
            return condition.equals(Exprs.TRUE) ? input : new Filter(input, condition);
        }

        @Override
        public List<Column> defined() {
            return List.of();
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> change) {
            return new Filter(change.apply(input), condition);
        }

        @Override
        public Plan mapExpressions(UnaryOperator<Expr> change) {
            return new Filter(input, change.apply(condition));
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** Computes columns from the input's, beside them or in their place. One assignment cannot use another. */
    record Project(Plan input, List<Assignment> assignments, boolean keepsInput) implements Plan {
        public static Plan adding(Plan input, List<Assignment> assignments) {
            return assignments.isEmpty() ? input : new Project(input, assignments, true);
        }

        @Override
        public List<Column> defined() {
            return assignments.stream().map(Assignment::column).toList();
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> change) {
            return new Project(change.apply(input), assignments, keepsInput);
        }

        @Override
        public Plan mapExpressions(UnaryOperator<Expr> change) {
            return new Project(
                    input,
                    assignments.stream()
                            .map(assignment -> assignment.map(change))
                            .toList(),
                    keepsInput);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /**
     * Groups rows, giving the groups in no order. With no keys there is always one.
     *
     * @param wholeKeys whether an array is one key, as for DISTINCT, or puts its row in each element's group
     */
    record Aggregate(Plan input, List<Assignment> keys, List<AggregateCall> calls, boolean wholeKeys) implements Plan {
        @Override
        public List<Column> defined() {
            return Stream.concat(
                            keys.stream().map(Assignment::column),
                            calls.stream().map(AggregateCall::column))
                    .toList();
        }

        @Override
        public boolean keepsInput() {
            return false;
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> change) {
            return over(change.apply(input));
        }

        /** Whether a group's values depend on the order of its rows. */
        public boolean usesInputOrder() {
            return calls.stream().anyMatch(call -> call.routine().is(Routine.Trait.ORDERED));
        }

        public Aggregate over(Plan other) {
            return new Aggregate(other, keys, calls, wholeKeys);
        }

        @Override
        public Aggregate mapExpressions(UnaryOperator<Expr> change) {
            return new Aggregate(
                    input,
                    keys.stream().map(key -> key.map(change)).toList(),
                    calls.stream().map(call -> call.map(change)).toList(),
                    wholeKeys);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** Adds a column for each call. */
    record Window(Plan input, WindowSpec spec, List<AggregateCall> calls) implements Plan {
        @Override
        public List<Column> defined() {
            return calls.stream().map(AggregateCall::column).toList();
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> change) {
            return new Window(change.apply(input), spec, calls);
        }

        @Override
        public Plan mapExpressions(UnaryOperator<Expr> change) {
            return new Window(
                    input,
                    spec.map(change),
                    calls.stream().map(call -> call.map(change)).toList());
        }

        /** If it only numbers rows and {@code condition} keeps the first few of each partition: how many. Otherwise 0. */
        public long firstRowsKept(Expr condition) {
            if (calls.size() == 1
                    && calls.get(0).routine().equals(Routines.ROW_NUMBER)
                    && condition instanceof Expr.Compare compare
                    && compare.left().equals(calls.get(0).column().ref())
                    && Exprs.valueOf(compare.right()) instanceof Long bound) {
                return switch (compare.comparison()) {
                    case LESS -> bound - 1;
                    case LESS_OR_EQUAL -> bound;
                    case EQUAL -> bound == 1 ? 1 : 0;
                    default -> 0;
                };
            }
            return 0;
        }

        /** Whether a row's values depend on the order of the input. */
        public boolean usesInputOrder() {
            return (spec.frame() != null && spec.frame().unit() == WindowSpec.Unit.ROWS)
                    || calls.stream().anyMatch(call -> call.routine().is(Routine.Trait.ORDERED));
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** Rows come in the order of the left input, then of the right. A cross join is an inner one on TRUE. */
    record Join(JoinKind kind, Plan left, Plan right, Expr condition) implements Plan {
        @Override
        public List<Column> defined() {
            return List.of();
        }

        @Override
        public List<Column> outputs() {
            return kind.givesRight() ? Plan.super.outputs() : left.outputs();
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> change) {
            return new Join(kind, change.apply(left), change.apply(right), condition);
        }

        @Override
        public Plan mapExpressions(UnaryOperator<Expr> change) {
            return new Join(kind, left, right, change.apply(condition));
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    enum JoinKind {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        SEMI,
        ANTI;

        public boolean givesRight() {
            return this != SEMI && this != ANTI;
        }
    }

    /** UNION ALL gives each branch's rows in turn; the other kinds give no order. */
    record SetOperation(SetKind kind, List<Branch> branches, List<Column> columns) implements Plan {
        @Override
        public List<Column> defined() {
            return columns;
        }

        @Override
        public boolean keepsInput() {
            return false;
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> change) {
            return new SetOperation(
                    kind,
                    branches.stream()
                            .map(branch -> new Branch(change.apply(branch.plan()), branch.columns()))
                            .toList(),
                    columns);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** A plain UNION is an {@link Aggregate} above UNION_ALL. */
    enum SetKind {
        UNION_ALL,
        INTERSECT,
        INTERSECT_ALL,
        EXCEPT,
        EXCEPT_ALL
    }

    /** An input of a set operation, with its column, of the same type, for each of the operation's. */
    record Branch(Plan plan, List<Column> columns) {}

    /** A stable sort. */
    record Sort(Plan input, List<SortKey> keys) implements Plan {
        @Override
        public List<Column> defined() {
            return List.of();
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> change) {
            return new Sort(change.apply(input), keys);
        }

        @Override
        public Plan mapExpressions(UnaryOperator<Expr> change) {
            return new Sort(input, keys.stream().map(key -> key.map(change)).toList());
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Limit(Plan input, long offset, long count) implements Plan {
        public static final long ALL = Long.MAX_VALUE;

        /** How many of the input's rows it looks at. */
        public long end() {
            return count > ALL - offset ? ALL : offset + count;
        }

        @Override
        public List<Column> defined() {
            return List.of();
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> change) {
            return new Limit(change.apply(input), offset, count);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /**
     * Repeats each row for each element of an Array.
     *
     * @param keepsEmpty whether a row with no elements stays, with null for the element
     */
    record Unnest(Plan input, Expr array, Column element, boolean keepsEmpty) implements Plan {
        @Override
        public List<Column> defined() {
            return List.of(element);
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> change) {
            return new Unnest(change.apply(input), array, element, keepsEmpty);
        }

        @Override
        public Plan mapExpressions(UnaryOperator<Expr> change) {
            return new Unnest(input, change.apply(array), element, keepsEmpty);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }
}
