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

    static final Definition OBJECT = of(Json.object(), null);

    static Definition of(JsonNode parameters, @Nullable String multiFieldOf) {
        String type = parameters.path("type").asText("object");
        return new Definition(
                type,
                parameters,
                multiFieldOf,
                Basis.MAPPING,
                parameters.path("index").asBoolean(true),
                parameters.path("doc_values").asBoolean(!type.equals("wildcard")));
    }

    Definition with(Basis newBasis, boolean isSearchable, boolean hasDocValues) {
        return new Definition(type, parameters, multiFieldOf, newBasis, isSearchable, hasDocValues);
    }

    /** OpenSearch gives the index's name as the doc value of a {@code constant_keyword}, and has dates of its own. */
    Definition onOpenSearch() {
        if (kind() == ValueKind.DATE && basis == Basis.MAPPING && parameters instanceof ObjectNode declared) {
            return new Definition(
                    type,
                    declared.deepCopy().put(Storage.LONG_YEARS, true),
                    multiFieldOf,
                    basis,
                    searchable,
                    docValues);
        }
        return type.equals("constant_keyword") ? with(basis, searchable, false) : this;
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
