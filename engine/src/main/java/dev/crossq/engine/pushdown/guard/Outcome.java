package dev.crossq.engine.pushdown.guard;

import dev.crossq.engine.plan.Plan;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** What a fetch's first requests show. A fetch assumes the best, and asks the cluster in those very requests whether that holds. */
public sealed interface Outcome<T> {
    record Confirmed<T>(T value) implements Outcome<T> {}

    /** The fetch has given no rows, and this plan gives the right ones. It is not yet optimized or pushed down. */
    record Refuted<T>(Plan instead) implements Outcome<T> {}

    /** Goes on with the value, if there is one. */
    default <R> Outcome<R> then(Function<T, Outcome<R>> next) {
        return this instanceof Confirmed<T> confirmed
                ? next.apply(confirmed.value())
                : new Refuted<>(((Refuted<T>) this).instead());
    }

    /** With the plan of a refutation changed. */
    default Outcome<T> orElse(UnaryOperator<Plan> change) {
        return this instanceof Refuted<T> refuted ? new Refuted<>(change.apply(refuted.instead())) : this;
    }
}
