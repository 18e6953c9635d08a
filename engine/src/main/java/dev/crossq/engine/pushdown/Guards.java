package dev.crossq.engine.pushdown;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Types;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Aggregations that check, over all of a request's hits, what its exactness rests on. */
final class Guards {
    private final Selection selection;
    private final Set<IndexedField> allShort;
    private final Set<Guard> guards = new LinkedHashSet<>();

    private enum Need {
        SINGLE_VALUES,
        EXACT_VALUES,
        EXACT_SUMS,
        NO_NEGATIVES
    }

    private record Guard(IndexedField field, Need need) {}

    Guards(Selection selection) {
        this.selection = selection;
        this.allShort = new LinkedHashSet<>(selection.assumedShort());
    }

    void needAllValues(IndexedField field) {
        if (selection.group().mayLackValues(field)) {
            allShort.add(field);
        }
    }

    void assumeShort(Set<IndexedField> fields) {
        allShort.addAll(fields);
    }

    void needSingleValues(IndexedField field) {
        guards.add(new Guard(field, Need.SINGLE_VALUES));
    }

    void needNoNegatives(IndexedField field) {
        guards.add(new Guard(field, Need.NO_NEGATIVES));
    }

    /** The cluster computes in doubles, which must hold each value or, if {@code summed}, each sum. */
    void needExactDoubles(IndexedField field, boolean summed) {
        if (field.type() == Scalar.LONG || (summed && field.type().isIntegral())) {
            guards.add(new Guard(field, summed ? Need.EXACT_SUMS : Need.EXACT_VALUES));
        }
    }

    ObjectNode aggregations() {
        ObjectNode aggregations = Json.object();
        if (!allShort.isEmpty()) {
            aggregations.set("guard_long_values", Json.object("filter", IndexedField.suspects(allShort)));
        }
        for (Guard guard : guards) {
            IndexedField field = guard.field();
            aggregations.set(
                    name("values", field), Queries.onField(needsStats(field) ? "stats" : "value_count", field.name()));
            if (guard.need() == Need.SINGLE_VALUES) {
                aggregations.set(name("documents", field), Json.object("filter", Queries.exists(field.name())));
            }
        }
        return aggregations;
    }

    private boolean needsStats(IndexedField field) {
        return guards.stream().anyMatch(guard -> guard.field().equals(field) && guard.need() != Need.SINGLE_VALUES);
    }

    private String name(String what, IndexedField field) {
        return "guard_" + what + "_"
                + guards.stream().map(Guard::field).distinct().toList().indexOf(field);
    }

    /**
     * The selection as it must be read instead, or null if all is as assumed.
     *
     * @param keepsOrder whether the documents must stay in stored order, so that none can be read apart
     */
    @Nullable
    Plan check(JsonNode answers, boolean keepsOrder) {
        IndexGroup known = selection.group();
        for (Guard guard : guards) {
            IndexGroup.Kind found = violation(guard, answers);
            known = found == null ? known : known.knowing(found, List.of(guard.field()));
        }
        if (!known.equals(selection.group())) {
            return selection.from(known);
        } else if (answers.path("guard_long_values").path("doc_count").asLong() == 0) {
            return null;
        }
        return keepsOrder
                ? selection.from(known.knowing(IndexGroup.Kind.HAS_LONG_VALUES, allShort))
                : selection.apartFromSuspects(allShort);
    }

    private IndexGroup.@Nullable Kind violation(Guard guard, JsonNode answers) {
        JsonNode values = answers.path(name("values", guard.field()));
        long count = values.path(needsStats(guard.field()) ? "count" : "value").asLong();
        double lowest = values.path("min").asDouble();
        double largest = Math.max(-lowest, values.path("max").asDouble());
        return switch (guard.need()) {
            case SINGLE_VALUES ->
                count
                                != answers.path(name("documents", guard.field()))
                                        .path("doc_count")
                                        .asLong()
                        ? IndexGroup.Kind.HAS_ARRAYS
                        : null;
            case EXACT_VALUES -> largest >= Types.LARGEST_EXACT_DOUBLE ? IndexGroup.Kind.HAS_HUGE_NUMBERS : null;
            case EXACT_SUMS ->
                (lowest >= 0 ? values.path("sum").asDouble() : largest * count) >= Types.LARGEST_EXACT_DOUBLE
                        ? IndexGroup.Kind.HAS_HUGE_NUMBERS
                        : null;
            case NO_NEGATIVES -> lowest < 0 ? IndexGroup.Kind.HAS_NEGATIVE_NUMBERS : null;
        };
    }
}
