package dev.crossq.ccs.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.crossq.ccs.CompactObject;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.schema.Field;
import dev.crossq.ccs.schema.FieldMapping;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads an object whole, with dotted keys expanded and mapped members in their own form. */
final class ObjectReader extends ValueReader {
    private static final ObjectReader UNMAPPED = new ObjectReader(Map.of());

    /** Looking a member up takes longer beyond this. */
    private static final int MOST_COMPACT = 32;

    private final KeyOrder<ValueReader> members = new KeyOrder<>();

    ObjectReader(Map<String, FieldMapping> children) {
        children.forEach((name, child) -> members.put(name, ofSource((Field) child, false)));
    }

    @Override
    @Nullable
    Object read(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> readObject(parser);
            case START_ARRAY -> readElements(parser);
            default -> Json.plain(parser);
        };
    }

    /** Mapped members with plain names are the usual case, and cannot meet each other as dotted ones can. */
    private Map<String, @Nullable Object> readObject(JsonParser parser) throws IOException {
        CompactObject object = new CompactObject();
        for (KeyOrder.Key<ValueReader> key = members.first(parser); key != null; key = members.next(parser, key)) {
            if (key.target == null || key.dotted || object.size() == MOST_COMPACT) {
                Map<String, @Nullable Object> general = new LinkedHashMap<>(object);
                readMember(general, key.name, parser);
                return readInto(general, parser);
            }
            object.append(key.quoted, key.target.read(parser));
        }
        return object;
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
            if (Objects.requireNonNullElse(members.get(name), UNMAPPED) instanceof ObjectReader inner) {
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
