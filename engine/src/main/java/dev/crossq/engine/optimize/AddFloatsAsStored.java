package dev.crossq.engine.optimize;

import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.ExprText;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.type.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets a sum or mean take a widened float as it is stored, which is how a cluster adds it, and how it is added where it
 * does not widen.
 *
 * <pre>
 * sum(x) over (x = as_double(f))   becomes   sum(y) over (x = as_double(f), y = f::double)
 * </pre>
 */
final class AddFloatsAsStored implements Rule {
    @Override
    public Optional<Plan> apply(Plan node) {
        if (!(node instanceof Plan.Aggregate aggregate)) {
            return Optional.empty();
        }
        for (AggregateCall call : aggregate.calls()) {
            if (call.distinct()
                    || !(call.routine().equals(Routines.FLOATING_SUM)
                            || call.routine().equals(Routines.FLOATING_AVG))) {
                continue;
            }
            Expr argument = call.arguments().get(0);
            Column twin = Column.of(ExprText.subject(argument), Scalar.DOUBLE);
            Plan input = argument instanceof Expr.Ref ref ? withStored(aggregate.input(), ref.column(), twin) : null;
            Expr stored = input == null ? stored(argument) : twin.ref();
            if (stored != null) {
                AggregateCall changed =
                        new AggregateCall(call.column(), call.routine(), List.of(stored), false, call.filter());
                return Optional.of(new Plan.Aggregate(
                        input == null ? aggregate.input() : input,
                        aggregate.keys(),
                        aggregate.calls().stream()
                                .map(other -> other.equals(call) ? changed : other)
                                .toList(),
                        aggregate.wholeKeys()));
            }
        }
        return Optional.empty();
    }

    private static @Nullable Expr stored(@Nullable Expr value) {
        return value instanceof Expr.Call call && call.routine().equals(Routines.AS_WRITTEN)
                ? Exprs.widen(call.arguments().get(0), Scalar.DOUBLE)
                : null;
    }

    /** The plan with {@code twin} for the column's stored values; null if no float widens into the column. */
    private static @Nullable Plan withStored(Plan plan, Column column, Column twin) {
        Plan.SetOperation union = Unions.match(plan);
        if (union != null) {
            return union.columns().contains(column)
                    ? withStored(union, union.columns().indexOf(column), twin)
                    : null;
        } else if (plan instanceof Plan.Project project && project.defined().contains(column)) {
            Expr stored = stored(Assignment.byColumn(project.assignments()).get(column));
            return stored == null
                    ? null
                    : new Plan.Project(
                            project.input(),
                            with(project.assignments(), new Assignment(twin, stored)),
                            project.keepsInput());
        }
        boolean passes = plan instanceof Plan.Filter || (plan instanceof Plan.Project && plan.keepsInput());
        Plan input = passes ? withStored(plan.inputs().get(0), column, twin) : null;
        return input == null ? null : plan.mapInputs(unused -> input);
    }

    private static @Nullable Plan withStored(Plan.SetOperation union, int position, Column twin) {
        List<Plan.Branch> branches = new ArrayList<>();
        boolean widens = false;
        for (Plan.Branch branch : union.branches()) {
            Column column = branch.columns().get(position);
            Column own = twin.fresh();
            Plan changed = withStored(branch.plan(), column, own);
            widens |= changed != null;
            branches.add(new Plan.Branch(
                    changed == null ? branch.plan() : changed, with(branch.columns(), changed == null ? column : own)));
        }
        return widens ? new Plan.SetOperation(union.kind(), branches, with(union.columns(), twin)) : null;
    }

    private static <T> List<T> with(List<T> list, T more) {
        return Stream.concat(list.stream(), Stream.of(more)).toList();
    }
}
