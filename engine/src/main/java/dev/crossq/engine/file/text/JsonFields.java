package dev.crossq.engine.file.text;

import com.fasterxml.jackson.core.JsonParser;
import dev.crossq.engine.function.Members;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes columns of the keys of a file's JSON objects. */
final class JsonFields {
    private final Predicate<String> wanted;
    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> positions = new HashMap<>();
    private final Map<String, List<String>> nested = new LinkedHashMap<>();
    private final BitSet filled = new BitSet();

    /** @param alsoNested dotted names that some rows spell as objects instead */
    JsonFields(Predicate<String> wanted, List<String> alsoNested) {
        this.wanted = wanted;
        alsoNested.stream().filter(wanted).forEach(name -> nested.put(name, List.of(name.split("\\.", -1))));
    }

    List<String> names() {
        return names;
    }

    /** Reads the object that the parser has begun. A key that it repeats gets a number, as a repeated column name does. */
    void read(JsonParser parser, long line, Records.Sink row) throws IOException {
        Map<String, Integer> repeats = new HashMap<>();
        Map<String, Object> objects = new HashMap<>();
        filled.clear();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            int position = position(key);
            while (filled.get(position)) {
                position = position(key + "_" + (1 + repeats.merge(key, 1, Integer::sum)));
            }
            if (position >= Records.MOST_COLUMNS) {
                throw new Records.Malformed(line, " brings the number of fields past " + Records.MOST_COLUMNS);
            }
            filled.set(position);
            parser.nextToken();
            boolean isWanted = wanted.test(names.get(position));
            boolean mayHoldNested = !nested.isEmpty() && parser.currentToken().isStructStart();
            Object value = isWanted || mayHoldNested ? JsonRecords.value(parser) : null;
            parser.skipChildren();
            if (value != null && isWanted) {
                row.accept(position, value);
            }
            if (value != null && mayHoldNested) {
                objects.put(key, value);
            }
        }
        fillFrom(objects, row);
    }

    /** Gives each dotted name that the row lacks the value that its objects have there. */
    private void fillFrom(Map<String, Object> objects, Records.Sink row) {
        nested.forEach((name, keys) -> {
            int position = position(name);
            List<@Nullable Object> values = filled.get(position) ? List.of() : Members.valuesAt(objects, keys);
            if (!values.isEmpty()) {
                row.accept(position, values.size() == 1 ? Objects.requireNonNull(values.get(0)) : values);
            }
        });
    }

    int position(String name) {
        Integer known = positions.get(name);
        if (known != null) {
            return known;
        }
        positions.put(name, names.size());
        names.add(name);
        return names.size() - 1;
    }
}
