package dev.crossq.engine.pushdown.filter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.schema.FieldMapping;
import dev.crossq.ccs.schema.IndexedValues;
import dev.crossq.engine.source.ClusterTable;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.util.List;

/**
 * A field whose whole values the index holds.
 *
 * @param flagged whether {@code _ignored} names each document with a value too long to index
 */
public record IndexedField(FieldMapping mapping, IndexedValues indexed, boolean flagged) {
    public String path() {
        return mapping.path();
    }

    /** The name to use in a request. */
    public String name() {
        return indexed.field();
    }

    public Type type() {
        return ClusterTable.typeOf(mapping);
    }

    /** That of a {@code scaled_float}, which is NaN if its mapping cannot be seen; 0 for any other type. */
    public double scalingFactor() {
        return mapping.typeName().equals("scaled_float")
                ? mapping.parameters().path("scaling_factor").asDouble(Double.NaN)
                : 0;
    }

    /** Whether a document's doc values drop repeats, as those of keywords and addresses do. */
    public boolean holdsSets() {
        return (type().isString() || type() == Scalar.IP) && indexed.form() != IndexedValues.Form.COMPUTED;
    }

    /** Matches the documents in which some value of the field matches {@code query}. */
    public JsonNode anyValue(JsonNode query) {
        return Queries.nested(mapping.nestedPaths(), query);
    }

    JsonNode exists() {
        return isLimited() && flagged ? Queries.any(List.of(anyValue(hasValue()), ignored())) : anyValue(hasValue());
    }

    /** A plain {@code exists} on text matches a value with no words, but a cluster's count of its hits leaves that out. */
    private JsonNode hasValue() {
        JsonNode indexedValue = Queries.exists(name());
        return indexed.presence() == null
                ? indexedValue
                : Json.object(
                        "dis_max",
                        Json.object(
                                "queries",
                                Json.array()
                                        .add(Queries.exists(indexed.presence()))
                                        .add(indexedValue)));
    }

    /** Whether {@code ignore_above} may keep values out of the index. */
    boolean isLimited() {
        return indexed.longest() != IndexedValues.UNLIMITED;
    }

    JsonNode ignored() {
        return Queries.leaf("term", "_ignored", JsonNodeFactory.instance.textNode(name()));
    }

    /** Matches the documents that may have a value although none is indexed. With no text beside it, they look like nulls. */
    JsonNode unindexed() {
        JsonNode missing = Queries.not(Queries.exists(name()));
        return anyValue(indexed.presence() == null ? missing : Queries.all(List.of(hasValue(), missing)));
    }
}
