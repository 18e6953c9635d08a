package dev.crossq.ccs.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import org.jspecify.annotations.Nullable;

/**
 * One field as a mapping declares it.
 *
 * @param multiFieldOf the field whose values it indexes a second time, if any
 */
record Definition(
        String type,
        JsonNode parameters,
        @Nullable String multiFieldOf,
        Basis basis,
        boolean searchable,
        boolean docValues) {
    enum Basis {
        MAPPING,
        /** Computed by the cluster when it is asked for. */
        RUNTIME,
        /** Known from {@code _field_caps} alone, so that its parameters are unknown. */
        CAPABILITIES,
        /** Mapped by a local twin but not by the index itself. */
        TWIN_ONLY
    }

    private static final String TRIGRAMS = "trigrams";

    static final Definition OBJECT = of(Json.object(), null);

    static Definition of(JsonNode parameters, @Nullable String multiFieldOf) {
        String type = parameters.path("type").asText("object");
        return new Definition(
                type,
                parameters,
                multiFieldOf,
                Basis.MAPPING,
                parameters.path("index").asBoolean(true),
                parameters.path("doc_values").asBoolean(!type.equals("wildcard")) && !isCounter(parameters));
    }

    /** A time series index refuses most aggregations of a counter. */
    static boolean isCounter(JsonNode parameters) {
        return parameters.path("time_series_metric").asText().equals("counter");
    }

    Definition with(Basis newBasis, boolean isSearchable, boolean hasDocValues) {
        return new Definition(type, parameters, multiFieldOf, newBasis, isSearchable, hasDocValues);
    }

    /** As OpenSearch treats it. */
    Definition onOpenSearch() {
        return switch (type) {
            case "date" -> basis == Basis.MAPPING ? marked(Storage.LONG_YEARS) : this;
            // Its doc value is the index's name.
            case "constant_keyword" -> with(basis, searchable, false);
            // It sorts wrongly.
            case "wildcard" -> marked(TRIGRAMS).with(basis, searchable, false);
            // So _field_caps calls a derived field of any type.
            case "derived" -> derived();
            default -> this;
        };
    }

    /** As a field that OpenSearch computes, which is only read. */
    Definition derived() {
        return marked(Storage.DERIVED).with(Basis.RUNTIME, false, false);
    }

    private Definition marked(String mark) {
        return parameters instanceof ObjectNode declared
                ? new Definition(type, declared.deepCopy().put(mark, true), multiFieldOf, basis, searchable, docValues)
                : this;
    }

    IndexedValues.Form form() {
        return basis == Basis.RUNTIME
                ? IndexedValues.Form.COMPUTED
                : parameters.has(TRIGRAMS) ? IndexedValues.Form.TRIGRAMS : IndexedValues.Form.ORDINARY;
    }

    /** See {@link Storage#STANDARD_WORDS}. A subfield, like a field below {@code dynamic: false}, may be younger than some values. */
    boolean hasStandardWords() {
        return (type.equals("text") || type.equals("match_only_text"))
                && basis == Basis.MAPPING
                && searchable
                && multiFieldOf == null
                && parameters.path("analyzer").asText("standard").equals("standard")
                && !parameters.has(Mapping.OTHER_ANALYZERS)
                && !parameters.has(Mapping.UNMAPPED_ARE_KEPT);
    }

    boolean isUnknownConstant() {
        return basis == Basis.CAPABILITIES && type.equals("constant_keyword");
    }

    ValueKind kind() {
        return FieldTypes.kind(type);
    }

    /** Whether any path below it can be read although none is mapped. */
    boolean isOpaque() {
        return type.equals("flattened")
                || type.equals("flat_object")
                || !parameters.path("enabled").asBoolean(true);
    }
}
