package dev.crossq.engine.physical;

import dev.crossq.ccs.search.Target;
import dev.crossq.engine.plan.Deferred;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.source.ClusterTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@link Deferred} parts of a plan that are known by now, and what stands in the place of each. */
record KnownParts(Map<Deferred, Plan> plans, Map<Deferred, Expr> values, Set<Deferred> previewed) {
    static final KnownParts NONE = new KnownParts(Map.of(), Map.of(), Set.of());

    KnownParts with(Deferred part, Plan plan) {
        return new KnownParts(adding(plans, part, plan), values, previewed);
    }

    /** For a part that follows from its probe's rows, which this closes. */
    KnownParts withAnswer(Deferred part, Rows answer) {
        try (answer) {
            return part instanceof Deferred.Value value
                    ? new KnownParts(plans, adding(values, part, value.given(answer)), previewed)
                    : with(part, ((Deferred.Step) part).given(answer));
        }
    }

    /** For explaining: the part gives way to what runs if its probe is of no help, or else just stays unknown. */
    KnownParts withPreviewOf(Deferred part) {
        Plan otherwise = part instanceof Deferred.Step step ? step.otherwise() : null;
        return otherwise != null
                ? with(part, otherwise)
                : new KnownParts(
                        plans,
                        values,
                        Stream.concat(previewed.stream(), Stream.of(part)).collect(Collectors.toSet()));
    }

    private static <T> Map<Deferred, T> adding(Map<Deferred, T> known, Deferred part, T replacement) {
        Map<Deferred, T> more = new HashMap<>(known);
        more.put(part, replacement);
        return more;
    }

    Plan fillIn(Plan node) {
        if (plans.isEmpty() && values.isEmpty()) {
            return node;
        }
        Plan known = node instanceof Plan.Scan scan && scan.table() instanceof Deferred part ? plans.get(part) : null;
        return known != null ? fillIn(known) : node.mapInputs(this::fillIn).mapExpressions(this::fillIn);
    }

    private Expr fillIn(Expr expr) {
        Expr known = expr instanceof Expr.Call call && call.routine().implementation() instanceof Deferred part
                ? values.get(part)
                : null;
        Expr filled = known != null ? fillIn(known) : expr.mapOperands(this::fillIn);
        return known == null && filled instanceof Expr.Subquery subquery
                ? subquery.withPlan(fillIn(subquery.plan()))
                : filled;
    }

    /** A part of a filled-in plan whose probe can run now, since it waits for nothing itself; null if all is known. */
    @Nullable
    Deferred firstUnknown(Plan plan) {
        Deferred part = unknownParts(plan).stream().findFirst().orElse(null);
        Deferred earlier =
                part == null ? null : firstUnknown(fillIn(part.probe().input()));
        return earlier != null ? earlier : part;
    }

    private Set<Deferred> unknownParts(Plan plan) {
        Set<Deferred> parts = new LinkedHashSet<>();
        for (Plan node : Plans.nodes(plan)) {
            if (node instanceof Plan.Scan scan && scan.table() instanceof Deferred part) {
                parts.add(part);
            }
            node.expressions().forEach(expr -> addParts(expr, parts));
        }
        parts.removeAll(previewed);
        return parts;
    }

    private static void addParts(Expr expr, Set<Deferred> parts) {
        expr.operands().forEach(operand -> addParts(operand, parts));
        if (expr instanceof Expr.Call call && call.routine().implementation() instanceof Deferred part) {
            parts.add(part);
        }
    }

    /** What a filled-in plan may still read from clusters once this part's probe has run. */
    List<Target> sourcesAfter(Deferred next, Plan plan) {
        List<Target> sources = new ArrayList<>();
        Set<Deferred> counted = new HashSet<>();
        Deque<Plan> pending = new ArrayDeque<>(List.of(plan));
        while (!pending.isEmpty()) {
            Plan read = fillIn(pending.pop());
            for (Plan node : Plans.nodes(read)) {
                if (node instanceof Plan.Scan scan && scan.table() instanceof ClusterTable table) {
                    sources.addAll(table.source().targets(table.source().indices()));
                }
            }
            for (Deferred part : unknownParts(read)) {
                if (counted.add(part)) {
                    pending.addAll(part.probe().later());
                    if (!part.equals(next)) {
                        pending.add(part.probe().input());
                    }
                }
            }
        }
        return sources;
    }
}
