package dev.crossq.engine.optimize;

import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.SortKey;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves a sort below a projection or into the sort under it, and drops its constant keys. */
final class PushSortDown implements Rule {
    @Override
    public Optional<Plan> apply(Plan node) {
        if (!(node instanceof Plan.Sort sort)) {
            return Optional.empty();
        }
        Set<SortKey> distinct = new LinkedHashSet<>(sort.keys());
        distinct.removeIf(key -> key.value() instanceof Expr.Literal);
        if (distinct.size() < sort.keys().size()) {
            return Optional.of(distinct.isEmpty() ? sort.input() : new Plan.Sort(sort.input(), List.copyOf(distinct)));
        } else if (sort.input() instanceof Plan.Sort inner) {
            return Optional.of(new Plan.Sort(
                    inner.input(),
                    Stream.concat(sort.keys().stream(), inner.keys().stream()).toList()));
        } else if (sort.input() instanceof Plan.Project project
                && sort.expressions().stream().allMatch(key -> isCheap(Inlining.below(project, key)))) {
            return Optional.of(project.mapInputs(input -> new Plan.Sort(input, sort.keys())
                    .mapExpressions(key -> Objects.requireNonNull(Inlining.below(project, key)))));
        } else if (sort.input() instanceof Plan.Join lookup
                && lookup.kind() == Plan.JoinKind.LEFT
                && new HashSet<>(lookup.left().outputs()).containsAll(Exprs.columns(sort.expressions()))
                && sort.expressions().stream().allMatch(PushSortDown::isCheap)) {
            return Optional.of(new Plan.Join(
                    lookup.kind(), new Plan.Sort(lookup.left(), sort.keys()), lookup.right(), lookup.condition()));
        }
        return Optional.empty();
    }

    private static boolean isCheap(@Nullable Expr key) {
        return key instanceof Expr.Ref
                || key instanceof Expr.Literal
                || (key instanceof Expr.Cast cast && !Exprs.isVolatile(cast) && isCheap(cast.operand()));
    }
}
