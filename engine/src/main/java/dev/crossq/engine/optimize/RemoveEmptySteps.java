package dev.crossq.engine.optimize;

import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import java.util.List;
import java.util.Optional;

/** Replaces what can give no rows by no rows, and drops filters that pass every row and branches that give none. */
final class RemoveEmptySteps implements Rule {
    @Override
    public Optional<Plan> apply(Plan node) {
        if (node instanceof Plan.Filter filter && filter.condition().equals(Exprs.TRUE)) {
            return Optional.of(filter.input());
        } else if (node instanceof Plan.SetOperation union && union.kind() == Plan.SetKind.UNION_ALL) {
            List<Plan.Branch> branches = union.branches().stream()
                    .filter(branch -> !isEmpty(branch.plan()))
                    .toList();
            if (branches.size() == 1) {
                return Optional.of(Unions.alone(union, branches.get(0)));
            } else if (!branches.isEmpty() && branches.size() < union.branches().size()) {
                return Optional.of(new Plan.SetOperation(union.kind(), branches, union.columns()));
            }
            return branches.isEmpty() ? none(node) : Optional.empty();
        }
        boolean rejectsAll = node instanceof Plan.Filter filter
                && Exprs.conjuncts(filter.condition()).stream()
                        .anyMatch(term -> term.equals(Exprs.FALSE) || Exprs.isNullLiteral(term));
        boolean keepsNone = node instanceof Plan.Limit limit && limit.count() == 0;
        boolean alwaysGivesARow =
                node instanceof Plan.Aggregate aggregate && aggregate.keys().isEmpty();
        return rejectsAll
                        || keepsNone
                        || (node.inputs().size() == 1 && isEmpty(node.inputs().get(0)) && !alwaysGivesARow)
                ? none(node)
                : Optional.empty();
    }

    private static Optional<Plan> none(Plan node) {
        return Optional.of(new Plan.Values(node.outputs(), List.of()));
    }

    private static boolean isEmpty(Plan plan) {
        return plan instanceof Plan.Values values && values.rows().isEmpty();
    }
}
