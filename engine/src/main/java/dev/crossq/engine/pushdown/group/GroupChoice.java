package dev.crossq.engine.pushdown.group;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.pushdown.filter.Clause;
import dev.crossq.engine.pushdown.filter.Suspects;
import dev.crossq.engine.pushdown.guard.Selection;
import dev.crossq.engine.type.Scalar;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A grouping key that picks one of a few constants by conditions that the cluster can test.
 *
 * @param queries for each value, the documents that have it
 */
public record GroupChoice(List<@Nullable Object> values, List<JsonNode> queries, Set<Suspects> lossy) {
    private static final int MOST_BRANCHES = 20;

    /** Null if the key is something else. */
    public static @Nullable GroupChoice of(Expr key, Selection selection) {
        List<Expr.When> branches = new ArrayList<>();
        Expr otherwise = key;
        for (; otherwise instanceof Expr.Case choice; otherwise = choice.otherwise()) {
            branches.addAll(choice.branches());
        }
        if (key instanceof Expr.Condition
                || (key instanceof Expr.Call && key.type() == Scalar.BOOLEAN)
                || (key instanceof Expr.Ref ref && ref.column().attribute() instanceof Attribute.Matches)) {
            branches = List.of(new Expr.When(key, Exprs.TRUE), new Expr.When(new Expr.Not(key), Exprs.FALSE));
            otherwise = Exprs.nullOf(Scalar.BOOLEAN);
        }
        if (branches.isEmpty() || branches.size() > MOST_BRANCHES || !(otherwise instanceof Expr.Literal)) {
            return null;
        }
        Map<@Nullable Object, List<JsonNode>> byValue = new LinkedHashMap<>();
        List<JsonNode> earlier = new ArrayList<>();
        Set<Suspects> lossy = new LinkedHashSet<>();
        for (Expr.When branch : branches) {
            Clause clause = selection.exactly(branch.condition());
            if (clause == null || !(branch.result() instanceof Expr.Literal)) {
                return null;
            }
            byValue.computeIfAbsent(Exprs.valueOf(branch.result()), unused -> new ArrayList<>())
                    .add(Queries.all(List.of(clause.query(), Queries.not(Queries.any(earlier)))));
            earlier.add(clause.query());
            lossy.addAll(clause.lossy());
        }
        byValue.computeIfAbsent(Exprs.valueOf(otherwise), unused -> new ArrayList<>())
                .add(Queries.not(Queries.any(earlier)));
        return new GroupChoice(
                new ArrayList<>(byValue.keySet()),
                byValue.values().stream().map(Queries::any).toList(),
                lossy);
    }

    ObjectNode aggregation() {
        return Json.object("filters", Json.object("filters", Json.array().addAll(queries)));
    }
}
