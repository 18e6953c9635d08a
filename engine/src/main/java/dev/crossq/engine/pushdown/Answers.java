package dev.crossq.engine.pushdown;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads the values in an aggregation's answer. */
final class Answers {
    private Answers() {}

    static @Nullable Object value(JsonNode json, Type type) {
        if (json.isNull() || json.isMissingNode()) {
            return null;
        } else if (type.isIntegral()) {
            return json.asLong();
        } else if (type.isTimestamp()) {
            return Instant.ofEpochMilli(json.asLong());
        } else if (type instanceof Type.Decimal) {
            return BigDecimal.valueOf(json.asLong());
        } else if (Types.isFloating(type)) {
            return type == Scalar.FLOAT ? (Object) (float) json.asDouble() : (Object) json.asDouble();
        }
        return type == Scalar.BOOLEAN ? (Object) json.asBoolean() : json.asText();
    }
}
