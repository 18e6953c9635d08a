package dev.crossq.engine.pushdown;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Queries;
import dev.crossq.engine.optimize.Unions;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.ExprText;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The documents of a group that pass a filter, and how the work is divided.
 *
 * @param query matches all of them, and no others if {@code residual} is empty
 * @param residual the conditions that must be tested locally
 * @param assumedShort the fields that {@code query} is exact for only if none of its hits has an over-long value in them
 * @param reasons why each residual condition is local
 */
record Selection(
        IndexGroup group,
        Plan.Scan scan,
        Expr condition,
        JsonNode query,
        List<Expr> residual,
        Set<IndexedField> assumedShort,
        List<String> reasons) {
    /** Under the smallest usual {@code max_clause_count}. */
    private static final int MOST_CLAUSES = 900;

    static boolean matches(Plan plan) {
        return (plan instanceof Plan.Filter filter ? filter.input() : plan) instanceof Plan.Scan scan
                && scan.table() instanceof IndexGroup;
    }

    /** Divides the work of a plan that {@link #matches}. With {@code assumes} false nothing rests on a guard. */
    static Selection of(Plan plan, boolean pushdown, boolean assumes) {
        Plan.Scan scan = (Plan.Scan) (plan instanceof Plan.Filter filter ? filter.input() : plan);
        Expr condition = plan instanceof Plan.Filter filter ? filter.condition() : Exprs.TRUE;
        IndexGroup group = (IndexGroup) scan.table();
        ConditionTranslator translator = new ConditionTranslator(group, scan.columns(), pushdown);
        List<Clause> clauses =
                new ArrayList<>(group.restrictions().stream().map(Clause::exact).toList());
        List<Expr> residual = new ArrayList<>();
        List<String> reasons = new ArrayList<>();
        Set<IndexedField> assumedShort = new LinkedHashSet<>();
        int size = 0;
        for (Expr term : Exprs.conjuncts(condition)) {
            Clause clause = translator.translate(term).withSuspects();
            clause = size + clause.size() > MOST_CLAUSES
                    ? Clause.unsupported("it has more clauses than a cluster allows")
                    : clause;
            size += clause.size();
            clauses.add(clause);
            boolean longValues = clause.lossy().stream()
                    .anyMatch(field -> !assumes || group.knows(IndexGroup.Kind.HAS_LONG_VALUES, field.path()));
            if (clause.doubt() == null && !longValues) {
                assumedShort.addAll(clause.lossy());
            } else {
                residual.add(term);
                reasons.add("the filter " + ExprText.of(term) + " is tested locally: "
                        + Objects.requireNonNullElse(clause.doubt(), "some values are over ignore_above"));
            }
        }
        return new Selection(
                group, scan, condition, Clause.combine(clauses, true).query(), residual, assumedShort, reasons);
    }

    /** A small clause for just those of these documents on which a further condition is true, or null. */
    @Nullable
    Clause exactly(Expr test) {
        Clause clause = new ConditionTranslator(group, scan.columns(), true).translate(test);
        boolean longValues =
                clause.lossy().stream().anyMatch(field -> group.knows(IndexGroup.Kind.HAS_LONG_VALUES, field.path()));
        return clause.doubt() == null && clause.size() <= MOST_CLAUSES / 20 && !longValues ? clause : null;
    }

    /** These documents, or at least those that the residual keeps, as read from other groups of the same indices. */
    Plan from(IndexGroup... parts) {
        Expr repeatable = Exprs.and(Exprs.conjuncts(condition).stream()
                .filter(term -> Exprs.isPure(term) && scan.columns().containsAll(Exprs.columns(term)))
                .toList());
        return Plan.Filter.of(
                Unions.of(
                        Arrays.stream(parts)
                                .map(part -> (Plan) new Plan.Scan(part, scan.columns()))
                                .toList(),
                        scan.columns()),
                repeatable);
    }

    /** These documents, with the few that may have over-long values read apart from the rest. */
    Plan apartFromSuspects(Set<IndexedField> fields) {
        JsonNode suspects = IndexedField.suspects(fields);

        return from(
                group.restricted(Queries.not(suspects)).knowing(IndexGroup.Kind.HAS_NO_LONG_VALUES, fields),
                group.restricted(suspects).knowing(IndexGroup.Kind.HAS_LONG_VALUES, fields));
    }

    /** Sends a first request, and plans again if the cluster refuses the kind of query in it. */
    <T> T send(Supplier<T> request, UnaryOperator<Plan> work) {
        try {
            return request.get();
        } catch (ClusterException e) {
            if (String.valueOf(e.getMessage()).contains("allow_expensive_queries")
                    && !group.knows(IndexGroup.Kind.REFUSES_EXPENSIVE_QUERIES)) {
                throw new Replan(work.apply(from(group.knowing(IndexGroup.Kind.REFUSES_EXPENSIVE_QUERIES))));
            }
            throw e;
        }
    }
}
