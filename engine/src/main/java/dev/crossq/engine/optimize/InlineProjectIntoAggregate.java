package dev.crossq.engine.optimize;

import dev.crossq.engine.plan.Plan;
import java.util.Objects;
import java.util.Optional;

/** Writes a projection into the grouping above it, so that the grouping stands next to its scan. */
final class InlineProjectIntoAggregate implements Rule {
    @Override
    public Optional<Plan> apply(Plan node) {
        if (node instanceof Plan.Aggregate aggregate
                && aggregate.input() instanceof Plan.Project project
                && aggregate.expressions().stream().allMatch(expr -> Inlining.below(project, expr) != null)) {
            return Optional.of(aggregate
                    .over(project.input())
                    .mapExpressions(expr -> Objects.requireNonNull(Inlining.below(project, expr))));
        }
        return Optional.empty();
    }
}
