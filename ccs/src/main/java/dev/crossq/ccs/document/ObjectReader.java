package dev.crossq.ccs.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.schema.Field;
import dev.crossq.ccs.schema.FieldMapping;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads an object whole, with dotted keys expanded and mapped members in their own form. */
final class ObjectReader extends ValueReader {
    private static final ObjectReader UNMAPPED = new ObjectReader(Map.of());

    private final Map<String, ValueReader> members = new HashMap<>();

    ObjectReader(Map<String, FieldMapping> children) {
        children.forEach((name, child) -> members.put(name, ofSource((Field) child, false)));
    }

    @Override
    @Nullable
    Object read(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> readInto(new LinkedHashMap<>(4), parser);
            case START_ARRAY -> readElements(parser);
            default -> Json.plain(parser);
        };
    }

    Map<String, @Nullable Object> readInto(Map<String, @Nullable Object> object, JsonParser parser) throws IOException {
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            readMember(object, key, parser);
        }
        return object;
    }

    void readMember(Map<String, @Nullable Object> object, String key, JsonParser parser) throws IOException {
        ValueReader reader = members.get(key);
        int dot = reader == null ? key.indexOf('.') : -1;
        if (dot > 0 && dot < key.length() - 1) {
            String name = key.substring(0, dot);
            if (members.getOrDefault(name, UNMAPPED) instanceof ObjectReader inner) {
                Map<String, @Nullable Object> below =
                        Values.asObject(object.computeIfAbsent(name, absent -> new LinkedHashMap<>()));
                if (below != null) {
                    inner.readMember(below, key.substring(dot + 1), parser);
                    return;
                }
            }
        }
        boolean isObject = parser.currentToken() == JsonToken.START_OBJECT;
        if (reader == null) {
            reader = isObject ? UNMAPPED : PLAIN;
        }
        Object earlier = object.get(key);
        Map<String, @Nullable Object> begun = Values.asObject(earlier);
        if (begun != null && isObject && reader instanceof ObjectReader inner) {
            inner.readInto(begun, parser);
        } else {
            object.put(key, Values.append(earlier, reader.read(parser), false));
        }
    }
}
