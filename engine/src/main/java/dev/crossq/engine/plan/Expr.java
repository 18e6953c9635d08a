package dev.crossq.engine.plan;

import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A typed expression. Operands already have the types that their operation needs. */
public sealed interface Expr {

    Type type();

    /** The expression with each direct operand replaced. A subquery's plan is not an operand. */
    Expr mapOperands(UnaryOperator<Expr> change);

    default List<Expr> operands() {
        List<Expr> operands = new ArrayList<>();
        mapOperands(operand -> {
            operands.add(operand);
            return operand;
        });
        return operands;
    }

    private static List<Expr> map(List<Expr> operands, UnaryOperator<Expr> change) {
        List<Expr> changed = new ArrayList<>(operands.size());
        operands.forEach(operand -> changed.add(change.apply(operand)));
        return changed;
    }

    sealed interface Condition extends Expr {
        @Override
        default Type type() {
            return Scalar.BOOLEAN;
        }
    }

    record Ref(Column column) implements Expr {
        @Override
        public Type type() {
            return column.type();
        }

        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return this;
        }
    }

    record Literal(@Nullable Object value, Type type) implements Expr {
        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return this;
        }
    }

    record Call(Routine routine, List<Expr> arguments, Type type) implements Expr {
        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new Call(routine, map(arguments, change), type);
        }
    }

    record And(List<Expr> terms) implements Condition {
        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new And(map(terms, change));
        }
    }

    record Or(List<Expr> terms) implements Condition {
        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new Or(map(terms, change));
        }
    }

    record Not(Expr operand) implements Condition {
        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new Not(change.apply(operand));
        }
    }

    /** True of an array if true of any element. "Not equal" is NOT around EQUAL. */
    record Compare(Comparison comparison, Expr left, Expr right) implements Condition {
        /** The same test with the operands swapped. */
        public Compare mirrored() {
            return new Compare(comparison.mirrored(), /* left= */ right, /* right= */ left);
        }

        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new Compare(comparison, change.apply(left), change.apply(right));
        }
    }

    /** Whether the value is among constants, none of them null. It is null for null, even with no candidates. */
    record In(Expr value, List<Object> candidates) implements Condition {
        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new In(change.apply(value), candidates);
        }
    }

    record IsNull(Expr operand) implements Condition {
        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new IsNull(change.apply(operand));
        }
    }

    record Case(List<When> branches, Expr otherwise) implements Expr {
        @Override
        public Type type() {
            return otherwise.type();
        }

        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new Case(
                    branches.stream()
                            .map(when -> new When(change.apply(when.condition()), change.apply(when.result())))
                            .toList(),
                    change.apply(otherwise));
        }
    }

    record When(Expr condition, Expr result) {}

    /** Converts a value, or each element of an array. */
    record Cast(Expr operand, Type type, OnFailure onFailure) implements Expr {
        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new Cast(change.apply(operand), type, onFailure);
        }
    }

    enum OnFailure {
        ERROR,
        WARN,
        NULL
    }

    /** A field's values as an Array, whether it holds one or several. */
    record Elements(Expr operand) implements Expr {
        @Override
        public Type type() {
            return new Type.Array(operand.type());
        }

        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new Elements(change.apply(operand));
        }
    }

    /** The reverse of {@link Elements}: an Array as a field that holds its elements, or just the one. */
    record Spread(Expr array) implements Expr {
        @Override
        public Type type() {
            return ((Type.Array) array.type()).element();
        }

        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new Spread(change.apply(array));
        }
    }

    /** An argument of a template such as {@code list_transform({0}, {1})}. */
    record Lambda(List<Column> parameters, Expr body) implements Expr {
        @Override
        public Type type() {
            return body.type();
        }

        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new Lambda(parameters, change.apply(body));
        }
    }

    /**
     * A plan inside an expression, which may use the columns around it.
     *
     * @param values what IN looks for
     * @param columns the plan's columns that IN compares, or the scalar one
     */
    record Subquery(SubqueryKind kind, List<Expr> values, Plan plan, List<Column> columns) implements Expr {
        @Override
        public Type type() {
            return kind == SubqueryKind.SCALAR ? columns.get(0).type() : Scalar.BOOLEAN;
        }

        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new Subquery(kind, map(values, change), plan, columns);
        }

        public Subquery withPlan(Plan changed) {
            return new Subquery(kind, values, changed, columns);
        }
    }

    enum SubqueryKind {
        SCALAR,
        EXISTS,
        IN
    }
}
