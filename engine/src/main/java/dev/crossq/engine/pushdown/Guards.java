package dev.crossq.engine.pushdown;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.type.Scalar;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Aggregations that check, over all of a request's hits, what its exactness rests on. */
final class Guards {
    private static final double LARGEST_EXACT_INTEGER = 0x1p53;

    private final Selection selection;
    private final Set<IndexedField> allShort;
    private final Set<IndexedField> singleValued = new LinkedHashSet<>();
    private final Map<IndexedField, Boolean> fitDoubles = new LinkedHashMap<>();

    Guards(Selection selection) {
        this.selection = selection;
        this.allShort = new LinkedHashSet<>(selection.assumedShort());
    }

    void needAllValues(IndexedField field) {
        if (selection.group().mayLackValues(field)) {
            allShort.add(field);
        }
    }

    void needSingleValues(IndexedField field) {
        singleValued.add(field);
    }

    /** The cluster computes in doubles, which must hold each value or, if {@code summed}, each sum. */
    void needExactDoubles(IndexedField field, boolean summed) {
        if (field.type() == Scalar.LONG || (summed && field.type().isIntegral())) {
            fitDoubles.merge(field, summed, Boolean::logicalOr);
        }
    }

    void assumeShort(Set<IndexedField> fields) {
        allShort.addAll(fields);
    }

    ObjectNode aggregations() {
        ObjectNode guards = Json.object();
        if (!allShort.isEmpty()) {
            guards.set("guard_long_values", Json.object("filter", IndexedField.suspects(allShort)));
        }
        int number = 0;
        for (IndexedField field : singleValued) {
            guards.set("guard_values_" + number, Queries.onField("value_count", field.name()));
            guards.set("guard_documents_" + number++, Json.object("filter", Queries.exists(field.name())));
        }
        for (IndexedField field : fitDoubles.keySet()) {
            guards.set("guard_size_" + number++, Queries.onField("stats", field.name()));
        }
        return guards;
    }

    /**
     * The selection as it must be read instead, or null if all is as assumed.
     *
     * @param keepsOrder whether the documents must stay in stored order, so that none can be read apart
     */
    @Nullable
    Plan check(JsonNode answers, boolean keepsOrder) {
        IndexGroup known = selection.group();
        int number = 0;
        for (IndexedField field : singleValued) {
            if (answers.path("guard_values_" + number).path("value").asLong()
                    != answers.path("guard_documents_" + number++)
                            .path("doc_count")
                            .asLong()) {
                known = known.knowing(IndexGroup.Kind.HAS_ARRAYS, List.of(field.path()));
            }
        }
        for (Map.Entry<IndexedField, Boolean> field : fitDoubles.entrySet()) {
            if (largest(answers.path("guard_size_" + number++), field.getValue()) >= LARGEST_EXACT_INTEGER) {
                known = known.knowing(
                        IndexGroup.Kind.HAS_HUGE_NUMBERS, List.of(field.getKey().path()));
            }
        }
        if (!known.equals(selection.group())) {
            return selection.from(known);
        } else if (answers.path("guard_long_values").path("doc_count").asLong() == 0) {
            return null;
        }
        return keepsOrder
                ? selection.from(known.knowing(
                        IndexGroup.Kind.HAS_LONG_VALUES,
                        allShort.stream().map(IndexedField::path).toList()))
                : selection.apartFromSuspects(allShort);
    }

    /** A bound on the size of any value, or of any sum of some of them. */
    private static double largest(JsonNode stats, boolean summed) {
        double lowest = stats.path("min").asDouble();
        double value = Math.max(-lowest, stats.path("max").asDouble());
        return !summed
                ? value
                : lowest >= 0
                        ? stats.path("sum").asDouble()
                        : value * stats.path("count").asDouble();
    }
}
