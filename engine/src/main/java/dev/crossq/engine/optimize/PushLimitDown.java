package dev.crossq.engine.optimize;

import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.SortKey;
import java.util.List;
import java.util.Optional;

/** Moves a limit below a projection or into the limit under it, and copies it into union branches and lookups. */
final class PushLimitDown implements Rule {
    @Override
    public Optional<Plan> apply(Plan node) {
        if (!(node instanceof Plan.Limit limit)) {
            return Optional.empty();
        }
        Plan input = limit.input();
        if (input instanceof Plan.Project project) {
            return Optional.of(project.mapInputs(below -> new Plan.Limit(below, limit.offset(), limit.count())));
        } else if (input instanceof Plan.Limit inner && inner.offset() <= Plan.Limit.ALL - limit.offset()) {
            long left = inner.count() == Plan.Limit.ALL ? inner.count() : Math.max(0, inner.count() - limit.offset());
            return Optional.of(
                    new Plan.Limit(inner.input(), inner.offset() + limit.offset(), Math.min(left, limit.count())));
        } else if (input instanceof Plan.Join lookup
                && lookup.kind() == Plan.JoinKind.LEFT
                && mostRows(lookup.left()) > limit.end()) {
            return Optional.of(limit.mapInputs(unused -> new Plan.Join(
                    lookup.kind(), new Plan.Limit(lookup.left(), 0, limit.end()), lookup.right(), lookup.condition())));
        }
        List<SortKey> keys = input instanceof Plan.Sort sort ? sort.keys() : List.of();
        Plan.SetOperation union = Unions.match(input instanceof Plan.Sort sort ? sort.input() : input);
        if (union == null
                || union.branches().stream().allMatch(branch -> mostRows(branch.plan()) <= limit.end())
                || keys.stream().anyMatch(key -> !Exprs.isPure(key.value()))) {
            return Optional.empty();
        }
        Plan narrowed = Unions.map(
                union,
                (branch, rewrite) -> mostRows(branch) <= limit.end()
                        ? branch
                        : new Plan.Limit(
                                keys.isEmpty() ? branch : new Plan.Sort(branch, keys).mapExpressions(rewrite),
                                0,
                                limit.end()));
        return Optional.of(new Plan.Limit(
                keys.isEmpty() ? narrowed : new Plan.Sort(narrowed, keys), limit.offset(), limit.count()));
    }

    private static long mostRows(Plan plan) {
        if (plan instanceof Plan.Limit limit) {
            return limit.count();
        } else if (plan instanceof Plan.Values values) {
            return values.rows().size();
        }
        return plan instanceof Plan.Project || plan instanceof Plan.Sort
                ? mostRows(plan.inputs().get(0))
                : Plan.Limit.ALL;
    }
}
