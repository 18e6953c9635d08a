package dev.crossq.engine.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.RawJson;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.ValueText;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** JSON values as the text that DuckDB holds them in. */
final class Documents {
    static final Conversions UTC = new Conversions(ZoneOffset.UTC, Instant.EPOCH);
    private static final ValueText TEXT = ValueText.rfc3339(ZoneOffset.UTC);
    private static final JsonFactory WITH_NAN = Json.FACTORY
            .rebuild()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private Documents() {}

    static String text(Object value) {
        return TEXT.json(value);
    }

    static JsonNode tree(String text) {
        try (JsonParser parser = WITH_NAN.createParser(text)) {
            parser.nextToken();
            return Json.read(parser);
        } catch (IOException e) {
            throw QueryException.invalid(
                    "a value is not valid JSON: " + text.substring(0, Math.min(80, text.length())));
        }
    }

    /** Gives the known members their types again. */
    static @Nullable Object parse(String text, Type.Document type) {
        return type.equals(Type.Document.SOURCE) && text.startsWith("{")
                ? new RawJson(text.getBytes(UTF_8))
                : value(tree(text), type);
    }

    private static @Nullable Object value(JsonNode json, Type type) {
        if (json.isArray()) {
            return json.valueStream().map(element -> value(element, type)).toList();
        } else if (json.isObject()) {
            Map<String, Type> members = type instanceof Type.Document document ? document.members() : Map.of();
            Map<String, @Nullable Object> object = new LinkedHashMap<>();
            json.forEachEntry((name, member) ->
                    object.put(name, value(member, members.getOrDefault(name, Type.Document.JSON))));
            return object;
        } else if (json.isNull()) {
            return null;
        }
        Object plain =
                json.isNumber() ? json.numberValue() : json.isBoolean() ? (Object) json.booleanValue() : json.asText();
        return Objects.requireNonNullElse(UTC.convert(plain, type), plain);
    }
}
