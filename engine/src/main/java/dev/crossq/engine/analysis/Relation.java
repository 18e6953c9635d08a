package dev.crossq.engine.analysis;

import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Provenance;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.plan.WindowSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A plan and the names of its columns. Its visible fields, in order, are what a result shows. */
public record Relation(Plan plan, Scope scope) {
    /** Constant rows. */
    public static Relation values(List<Column> columns, List<@Nullable Object[]> rows, @Nullable Scope outer) {
        return new Relation(new Plan.Values(columns, rows), Scope.of(columns, outer));
    }

    public Relation with(Scope other) {
        return new Relation(plan, other);
    }

    /** The same names over a plan that keeps this one's columns. */
    public Relation with(Plan other) {
        return new Relation(other, scope);
    }

    public Relation filter(Expr condition) {
        return with(Plan.Filter.of(plan, condition));
    }

    public Relation sort(List<SortKey> keys) {
        return keys.isEmpty() ? this : with(new Plan.Sort(plan, keys));
    }

    public Relation limit(long offset, long count) {
        return with(new Plan.Limit(plan, offset, count));
    }

    /** Computes a field, in the place of the one with that name or else at the end. */
    public Relation set(String name, Expr value) {
        return set(Map.of(name, value));
    }

    /** As {@link #set(String, Expr)} for several values, all computed from the present fields. */
    public Relation set(Map<String, Expr> values) {
        List<Assignment> assignments = new ArrayList<>();
        Scope names = scope;
        for (Map.Entry<String, Expr> value : values.entrySet()) {
            names = names.with(value.getKey(), columnFor(value.getKey(), value.getValue(), assignments));
        }
        return new Relation(Plan.Project.adding(plan, assignments), names);
    }

    /** As {@link #set(Map)}, for text that a pattern has taken out of other text. */
    public Relation setExtracted(Map<String, Expr> values) {
        List<Assignment> assignments = new ArrayList<>();
        Scope names = scope;
        for (Map.Entry<String, Expr> value : values.entrySet()) {
            Column column = Column.of(value.getKey(), value.getValue().type()).with(Provenance.EXTRACTED);
            assignments.add(new Assignment(column, value.getValue()));
            names = names.with(value.getKey(), column);
        }
        return new Relation(Plan.Project.adding(plan, assignments), names);
    }

    /** Shows just these values, under these names, which may repeat. */
    public Relation select(List<String> names, List<Expr> values) {
        List<Assignment> assignments = new ArrayList<>();
        List<Scope.Field> fields = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            fields.add(new Scope.Field(names.get(i), columnFor(names.get(i), values.get(i), assignments)));
        }
        return new Relation(Plan.Project.adding(plan, assignments), scope.withFields(fields));
    }

    /** Shows just these values, in the map's order. */
    public Relation select(Map<String, Expr> values) {
        return select(List.copyOf(values.keySet()), List.copyOf(values.values()));
    }

    private static Column columnFor(String name, Expr value, List<Assignment> assignments) {
        if (value instanceof Expr.Ref ref) {
            return ref.column();
        }
        Assignment assignment = Assignment.of(name, value);
        assignments.add(assignment);
        return assignment.column();
    }

    /** Adds a column, with no name in scope, that numbers the rows of each partition from 1 in their order. */
    public Relation numbered(Column number, List<Expr> partition) {
        AggregateCall call = new AggregateCall(number, Routines.ROW_NUMBER, List.of(), false, Exprs.TRUE);
        return with(new Plan.Window(plan, WindowSpec.partitionedBy(partition), List.of(call)));
    }

    /** The distinct rows of the visible fields, in no order. */
    public Relation distinct() {
        List<Assignment> keys = scope.visible().stream()
                .map(field -> Assignment.of(field.name(), field.ref()))
                .toList();
        return new Relation(
                new Plan.Aggregate(plan, keys, List.of(), true),
                scope.withColumns(keys.stream().map(Assignment::column).toList()));
    }

    /** Both sides' fields are in scope, unless the kind gives only the left ones. */
    public Relation join(Plan.JoinKind kind, Relation right, Expr condition) {
        return new Relation(
                new Plan.Join(kind, plan, right.plan, condition),
                kind.givesRight() ? scope.joined(right.scope) : scope);
    }
}
