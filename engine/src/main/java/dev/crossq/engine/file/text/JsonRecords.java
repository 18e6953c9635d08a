package dev.crossq.engine.file.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.crossq.ccs.Json;
import dev.crossq.engine.function.Members;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** JSON objects, one after the other or in arrays. */
final class JsonRecords implements Records {
    private static final JsonFactory FACTORY = Json.FACTORY
            .rebuild()
            .enable(
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    /** A number as it is written. */
    record Numeral(String text) {}

    private final JsonParser parser;
    private final Predicate<String> wanted;
    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> positions = new HashMap<>();
    private final Map<String, List<String>> nested = new LinkedHashMap<>();
    private final BitSet filled = new BitSet();
    private long line = 1;

    /** @param alsoNested dotted names that some rows spell as objects instead */
    JsonRecords(InputStream in, Predicate<String> wanted, List<String> alsoNested) throws IOException {
        this.parser = FACTORY.createParser(in);
        this.wanted = wanted;
        alsoNested.stream().filter(wanted).forEach(name -> nested.put(name, List.of(name.split("\\.", -1))));
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public boolean next(Sink row) throws IOException {
        try {
            JsonToken token = parser.nextToken();
            while (token == JsonToken.END_ARRAY
                    || (token == JsonToken.START_ARRAY
                            && parser.getParsingContext().getNestingDepth() == 1)) {
                token = parser.nextToken();
            }
            line = parser.currentTokenLocation().getLineNr();
            if (token != null && token != JsonToken.START_OBJECT) {
                throw new Malformed(
                        line,
                        " has " + Profile.quoted(parser.getText())
                                + " where a row should be; each row must be a JSON object");
            }
            if (token != null) {
                read(row);
            }
            return token != null;
        } catch (JsonProcessingException e) {
            String reason = e.getOriginalMessage()
                    .replaceFirst("(?s)\\s*(\\(start marker|\\(for |: was expecting|, from `|: enable `).*", "");
            throw new Malformed(
                    parser.currentLocation().getLineNr(),
                    reason.contains("end-of-input")
                            ? " is cut short, in the middle of a JSON value"
                            : reason.contains("UTF-8") ? DelimitedRecords.NOT_UTF_8 : " is not valid JSON: " + reason);
        }
    }

    /** A key that a row repeats gets a number, as a repeated column name does. */
    private void read(Sink row) throws IOException {
        Map<String, Integer> repeats = new HashMap<>();
        Map<String, Object> objects = new HashMap<>();
        filled.clear();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            int position = position(key);
            while (filled.get(position)) {
                position = position(key + "_" + (1 + repeats.merge(key, 1, Integer::sum)));
            }
            filled.set(position);
            parser.nextToken();
            boolean isWanted = wanted.test(names.get(position));
            boolean mayHoldNested = !nested.isEmpty() && parser.currentToken().isStructStart();
            Object value = isWanted || mayHoldNested ? value(parser) : null;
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
    private void fillFrom(Map<String, Object> objects, Sink row) throws Malformed {
        for (Map.Entry<String, List<String>> name : nested.entrySet()) {
            int position = position(name.getKey());
            List<@Nullable Object> values =
                    filled.get(position) ? List.of() : Members.valuesAt(objects, name.getValue());
            if (!values.isEmpty()) {
                row.accept(position, values.size() == 1 ? Objects.requireNonNull(values.get(0)) : values);
            }
        }
    }

    private int position(String name) throws Malformed {
        Integer known = positions.get(name);
        if (known != null) {
            return known;
        }
        if (names.size() == MOST_COLUMNS) {
            throw new Malformed(line, " brings the number of fields past " + MOST_COLUMNS);
        }
        positions.put(name, names.size());
        names.add(name);
        return names.size() - 1;
    }

    /** A String, Boolean, {@link Numeral}, List or Map. */
    static @Nullable Object value(JsonParser parser) throws IOException {
        return Json.plain(parser, JsonRecords::scalar);
    }

    private static @Nullable Object scalar(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Numeral(parser.getText());
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> null;
        };
    }

    /** The array or object that a cell holds, or null if it holds neither. */
    static @Nullable Object inCell(String text) {
        if (!(text.startsWith("[") && text.endsWith("]")) && !(text.startsWith("{") && text.endsWith("}"))) {
            return null;
        }
        try (JsonParser parser = Json.FACTORY.createParser(text)) {
            parser.nextToken();
            Object value = value(parser);
            return parser.nextToken() == null ? value : null;
        } catch (IOException e) {
            return null;
        }
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
