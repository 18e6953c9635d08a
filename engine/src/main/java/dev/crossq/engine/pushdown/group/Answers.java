package dev.crossq.engine.pushdown.group;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.document.DateFormats;
import dev.crossq.engine.pushdown.filter.IndexedField;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads the values in an aggregation's answer. */
final class Answers {
    private Answers() {}

    /** One of a field's own values, as a group's key or an extreme is. */
    static @Nullable Object valueOf(IndexedField field, JsonNode json, Type type) {
        double factor = field.scalingFactor();
        if (json.isNumber() && field.type().isTemporal()) {
            return DateFormats.value(Instant.ofEpochMilli(json.asLong()), field.mapping());
        }
        // The cluster multiplies by the factor's inverse, which gives 0.7000000000000001 for 0.7.
        return json.isNumber() && factor > 0
                ? (Object) (Math.round(json.asDouble() * factor) / factor)
                : value(json, type);
    }

    static @Nullable Object value(JsonNode json, Type type) {
        if (json.isNull() || json.isMissingNode()) {
            return null;
        } else if (type.isIntegral()) {
            return json.asLong();

        } else if (type instanceof Type.Decimal) {
            return BigDecimal.valueOf(json.asLong());
        } else if (Types.isFloating(type)) {
            return type == Scalar.FLOAT ? (Object) (float) json.asDouble() : (Object) json.asDouble();
        }
        return type == Scalar.BOOLEAN ? (Object) json.asBoolean() : json.asText();
    }
}
