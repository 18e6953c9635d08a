package dev.crossq.engine.optimize;

import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Routines;
import java.util.List;
import java.util.Optional;

/** Turns {@code sum(CASE WHEN c THEN x END)} into {@code sum(x) FILTER (WHERE c)}, and {@code count(1)} into {@code count()}. */
final class MoveConditionsIntoAggregateFilters implements Rule {

    @Override
    public Optional<Plan> apply(Plan node) {
        if (!(node instanceof Plan.Aggregate aggregate)) {
            return Optional.empty();
        }
        List<AggregateCall> calls = aggregate.calls().stream()
                .map(MoveConditionsIntoAggregateFilters::rewrite)
                .toList();
        return calls.equals(aggregate.calls())
                ? Optional.empty()
                : Optional.of(new Plan.Aggregate(aggregate.input(), aggregate.keys(), calls, aggregate.wholeKeys()));
    }

    private static AggregateCall rewrite(AggregateCall call) {
        if (!Routines.isSimpleAggregate(call.routine()) || call.arguments().size() != 1) {
            return call;
        }
        Expr argument = call.arguments().get(0);
        if (argument instanceof Expr.Case choice
                && choice.branches().size() == 1
                && Exprs.isNullLiteral(choice.otherwise())) {
            Expr.When when = choice.branches().get(0);
            // The result must not be computed where the condition would have spared it.
            boolean harmless = when.result() instanceof Expr.Ref || when.result() instanceof Expr.Literal;
            return harmless
                    ? new AggregateCall(
                                    call.column(),
                                    call.routine(),
                                    List.of(when.result()),
                                    call.distinct(),
                                    call.filter())
                            .where(when.condition())
                    : call;
        }
        Object constant = Exprs.valueOf(argument);
        boolean countsRows = call.routine().equals(Routines.COUNT)
                && !call.distinct()
                && constant != null
                && !(constant instanceof List<?>);
        return countsRows ? new AggregateCall(call.column(), call.routine(), List.of(), false, call.filter()) : call;
    }
}
