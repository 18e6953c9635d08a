package dev.crossq.engine.optimize;

import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Linear;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns {@code sum(x * 8)} into {@code sum(x) * 8}, and {@code max(x / 1024)} into {@code max(x) / 1024}. */
final class FactorOutOfAggregates implements Rule {

    @Override
    public Optional<Plan> apply(Plan node) {
        if (!(node instanceof Plan.Aggregate aggregate)) {
            return Optional.empty();
        }
        List<AggregateCall> calls = new ArrayList<>();
        List<Assignment> after = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            Linear linear = Routines.isSimpleAggregate(call.routine())
                            && !call.distinct()
                            && !call.arguments().isEmpty()
                            && call.arguments().get(0) instanceof Expr.Call
                    ? Linear.of(call.arguments().get(0))
                    : null;
            Expr value = linear == null ? null : factored(call, linear, calls);
            if (value == null) {
                calls.add(call);
            } else {
                after.add(new Assignment(call.column(), value));
            }
        }
        return after.isEmpty()
                ? Optional.empty()
                : Optional.of(Plan.Project.adding(
                        new Plan.Aggregate(aggregate.input(), aggregate.keys(), calls, aggregate.wholeKeys()), after));
    }

    /** The call's value in terms of a simpler call, which is added to {@code calls}; or null. */
    private static @Nullable Expr factored(AggregateCall call, Linear linear, List<AggregateCall> calls) {
        Expr.Call argument = (Expr.Call) call.arguments().get(0);
        Routine routine = call.routine();
        if (routine.equals(Routines.MIN) || routine.equals(Routines.MAX)) {
            Expr extreme = add(
                    call,
                    routine.equals(Routines.MAX) == (linear.scale() > 0) ? Routines.MAX : Routines.MIN,
                    linear.column(),
                    linear.column().type(),
                    calls);
            return Exprs.substitute(argument, Map.of(linear.column().column(), extreme));
        }
        boolean multiplies = argument.routine().equals(Routines.MULTIPLY);
        boolean scales = multiplies || argument.routine().equals(Routines.DIVIDE);
        Type type = call.column().type();
        if (routine.equals(Routines.COUNT)
                || !scales
                || argument.type() == Scalar.FLOAT
                || type == Scalar.UNSIGNED_LONG) {
            return null;
        }
        int constant = argument.arguments().get(0) instanceof Expr.Literal ? 0 : 1;
        return (multiplies ? Routines.MULTIPLY : Routines.DIVIDE)
                .call(
                        type,
                        add(call, routine, argument.arguments().get(1 - constant), type, calls),
                        Exprs.widen(argument.arguments().get(constant), type));
    }

    private static Expr add(AggregateCall call, Routine routine, Expr argument, Type type, List<AggregateCall> calls) {
        AggregateCall simpler = new AggregateCall(
                Column.of(call.column().name(), type), routine, List.of(argument), false, call.filter());
        calls.add(simpler);
        return simpler.column().ref();
    }
}
