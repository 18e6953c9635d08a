package dev.crossq.engine.optimize;

import dev.crossq.engine.plan.Plan;
import java.util.Optional;

/** Drops a sort under a grouping that does not depend on the order of its rows. */
final class DropUnobservedSort implements Rule {
    @Override
    public Optional<Plan> apply(Plan node) {
        return node instanceof Plan.Aggregate aggregate
                        && aggregate.input() instanceof Plan.Sort sort
                        && !aggregate.usesInputOrder()
                ? Optional.of(aggregate.over(sort.input()))
                : Optional.empty();
    }
}
