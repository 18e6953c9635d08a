package dev.crossq.engine.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.RawJson;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.ValueText;
import java.io.EOFException;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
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

    static @Nullable Object plain(String text) {
        try (JsonParser parser = WITH_NAN.createParser(text)) {
            if (parser.nextToken() == null) {
                throw new EOFException();
            }
            return Json.plain(parser);
        } catch (IOException e) {
            throw QueryException.invalid(
                    "a value is not valid JSON: " + text.substring(0, Math.min(80, text.length())));
        }
    }

    /** Gives the known members their types again. */
    static @Nullable Object parse(String text, Type.Document type) {
        return type.equals(Type.Document.SOURCE) && text.startsWith("{")
                ? new RawJson(text.getBytes(UTF_8))
                : typed(plain(text), type);
    }

    private static @Nullable Object typed(@Nullable Object plain, Type type) {
        if (plain == null
                || (type instanceof Type.Document document && document.members().isEmpty())) {
            return plain;
        } else if (plain instanceof List<?> elements) {
            return elements.stream().map(element -> typed(element, type)).toList();
        } else if (plain instanceof Map<?, ?> given) {
            Map<String, Type> members = type instanceof Type.Document document ? document.members() : Map.of();
            Map<Object, @Nullable Object> object = new LinkedHashMap<>();
            given.forEach((name, member) ->
                    object.put(name, typed(member, members.getOrDefault(name, Type.Document.JSON))));
            return object;
        }
        return Objects.requireNonNullElse(UTC.convert(plain, type), plain);
    }
}
