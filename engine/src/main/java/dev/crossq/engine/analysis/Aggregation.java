package dev.crossq.engine.analysis;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.grammar.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Builds one grouping. Add the keys, analyze the expressions above it with {@link #analyzer}, pass each through
 * {@link #grouped}, and take the {@link #plan} last.
 */
public final class Aggregation {
    private final Analysis analysis;
    private final Scope input;
    private final List<Assignment> keys = new ArrayList<>();
    private final List<AggregateCall> calls = new ArrayList<>();

    public Aggregation(Analysis analysis, Scope input) {
        this.analysis = analysis;
        this.input = input;
    }

    /** Adds a key, an expression over the input, and gives its column. An Array is grouped by its elements. */
    public Column groupBy(String name, Expr value) {
        for (Assignment key : keys) {
            if (key.value().equals(value)) {
                return key.column();
            }
        }
        Assignment key = Assignment.of(name, value);
        keys.add(key);
        return key.column();
    }

    /** Adds a call, unless an equal one is there already, and gives its column. */
    public Column add(AggregateCall call) {
        return AggregateCall.addOnce(call, calls);
    }

    /** An analyzer over the input in which aggregate calls are allowed, and are added to this grouping. */
    public ExpressionAnalyzer analyzer() {
        return analysis.expressions(input).withAggregates(this);
    }

    /** Whether it has neither keys nor calls, so that nothing asks for a grouping. */
    public boolean isEmpty() {
        return keys.isEmpty() && calls.isEmpty();
    }

    /** Rewrites an expression to use the keys' columns, and refuses one that uses other fields of the input. */
    public Expr grouped(Expr expr) {
        Map<Expr, Expr> keyColumns = new HashMap<>();
        keys.forEach(key -> keyColumns.put(key.value(), key.column().ref()));
        for (Assignment key : keys) {
            // A group of 1.10 and 1.1 has no one spelling.
            Expr written = AsWritten.of(key.value(), analysis);
            if (written != null) {
                keyColumns.putIfAbsent(
                        written, analysis.typing().cast(key.column().ref(), written.type(), Expr.OnFailure.ERROR));
            }
        }
        Expr grouped = Exprs.replace(expr, part -> part instanceof Expr.Literal ? null : keyColumns.get(part));
        for (Column column : Exprs.columns(grouped)) {
            if (input.owns(column)) {
                throw QueryException.invalid(
                        null,
                        "'" + column.name() + "' is neither grouped nor aggregated",
                        "group by it, or wrap it in an aggregate such as max(" + Dialect.quoted(column.name()) + ")");
            }
        }
        return grouped;
    }

    public List<Column> keyColumns() {
        return keys.stream().map(Assignment::column).toList();
    }

    /** The groups, in no order. */
    public Plan plan(Plan rows) {
        return new Plan.Aggregate(rows, List.copyOf(keys), List.copyOf(calls), false);
    }

    /** The groups of each set of keys in turn, with null for the other keys. {@code number} says which set, from 0. */
    public Plan plan(Plan rows, List<Set<Column>> sets, Column number) {
        List<Plan.Branch> branches = new ArrayList<>();
        for (Set<Column> set : sets) {
            List<Assignment> constants =
                    new ArrayList<>(List.of(new Assignment(number.fresh(), Exprs.literal(branches.size()))));
            List<Column> columns = new ArrayList<>(List.of(constants.get(0).column()));
            List<Assignment> used = new ArrayList<>();
            for (Assignment key : keys) {
                Column column = key.column().fresh();
                columns.add(column);
                if (set.contains(key.column())) {
                    used.add(new Assignment(column, key.value()));
                } else {
                    constants.add(new Assignment(column, Exprs.nullOf(column.type())));
                }
            }
            List<AggregateCall> copies =
                    calls.stream().map(call -> call.into(call.column().fresh())).toList();
            copies.forEach(call -> columns.add(call.column()));
            branches.add(new Plan.Branch(
                    Plan.Project.adding(new Plan.Aggregate(rows, used, copies, false), constants), columns));
        }
        List<Column> all = new ArrayList<>(List.of(number));
        all.addAll(keyColumns());
        calls.forEach(call -> all.add(call.column()));
        return new Plan.SetOperation(Plan.SetKind.UNION_ALL, branches, all);
    }

    /** The groups in the order of their keys. */
    public Plan planInKeyOrder(Plan rows) {
        return keys.isEmpty()
                ? plan(rows)
                : new Plan.Sort(
                        plan(rows),
                        keys.stream()
                                .map(key -> SortKey.of(key.column().ref(), false))
                                .toList());
    }
}
