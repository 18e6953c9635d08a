package dev.crossq.engine.optimize;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.type.Conversions;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Applies the rules until none has anything left to do. */
public final class Optimizer {
    private final Simplifier simplifier;
    private final List<Rule> rules = List.of(
            new RemoveEmptySteps(),
            new PushFilterDown(),
            new PushFilterIntoJoin(),
            new PushConversionsIntoUnion(),
            new InlineProjectIntoAggregate(),
            new MoveConditionsIntoAggregateFilters(),
            new FactorOutOfAggregates(),
            new AddFloatsAsStored(),
            new DropUnobservedSort(),
            new TurnDedupIntoGrouping(),
            new PushSortDown(),
            new PushLimitDown());

    public Optimizer(Conversions conversions) {
        this.simplifier = new Simplifier(conversions);
    }

    /** An equivalent plan that gives at least these columns. */
    public Plan optimize(Plan plan, List<Column> columns) {
        Set<Plan> settled = Collections.newSetFromMap(new IdentityHashMap<>());
        return PruneColumns.prune(rewrite(PruneColumns.prune(plan, columns), settled), columns);
    }

    public Expr simplify(Expr expr) {
        return simplifier.simplify(expr);
    }

    private Plan rewrite(Plan plan, Set<Plan> settled) {
        if (settled.contains(plan)) {
            return plan;
        }
        Plan node = Plans.mapChildren(plan, child -> rewrite(child, settled)).mapExpressions(simplifier::simplify);
        for (Rule rule : rules) {
            Optional<Plan> rewritten = rule.apply(node);
            if (rewritten.isPresent()) {
                return rewrite(rewritten.get(), settled);
            }
        }
        settled.add(node);
        return node;
    }
}
