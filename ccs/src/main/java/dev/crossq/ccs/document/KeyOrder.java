package dev.crossq.ccs.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads the keys of objects, guessing that they come in the order they did last time, which spares decoding and looking
 * up each one. Threads may share it: a wrong guess costs only time.
 */
final class KeyOrder<T> {
    /** A key, and what it stands for if it is known. */
    static final class Key<T> {
        final String name;
        final boolean dotted;
        final @Nullable T target;
        final SerializedString quoted;
        private @Nullable Key<T> following;

        private Key(String name, @Nullable T target) {
            this.name = name;
            this.dotted = name.contains(".");
            this.target = target;
            this.quoted = new SerializedString(name);
        }
    }

    private final Map<String, Key<T>> known = new HashMap<>();
    private final Key<T> start = new Key<>("", null);

    void put(String name, T target) {
        known.put(name, new Key<>(name, target));
    }

    @Nullable
    T get(String name) {
        Key<T> key = known.get(name);
        return key == null ? null : key.target;
    }

    boolean isEmpty() {
        return known.isEmpty();
    }

    /** The first key of the object that starts at the parser, as {@link #next} gives it. */
    @Nullable
    Key<T> first(JsonParser parser) throws IOException {
        return next(parser, start);
    }

    /** The next key, with the parser on its value; null at the end of the object. */
    @Nullable
    Key<T> next(JsonParser parser, Key<T> previous) throws IOException {
        Key<T> key = previous.following;
        if (!parser.nextFieldName(Objects.requireNonNullElse(key, start).quoted) || key == null) {
            if (parser.currentToken() == JsonToken.END_OBJECT) {
                return null;
            }
            key = known.get(parser.currentName());
            key = key != null ? key : new Key<>(parser.currentName(), null);
            previous.following = key;
        }
        parser.nextToken();
        return key;
    }
}
