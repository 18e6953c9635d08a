package dev.crossq.engine.file.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.crossq.ccs.Json;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** JSON objects, one after the other or in arrays. */
final class JsonRecords implements Records {
    static final JsonFactory FACTORY = Json.FACTORY
            .rebuild()
            .enable(
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    /** A number as it is written. */
    record Numeral(String text) {}

    private final TextFile file;
    private final JsonParser parser;
    private final JsonFields fields;
    private long line = 1;

    JsonRecords(TextFile file, JsonFields fields) throws IOException {
        this.file = file;
        this.parser = file.parser(FACTORY);
        this.fields = fields;
    }

    @Override
    public List<String> names() {
        return fields.names();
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
                fields.read(parser, line, row);
            }
            return token != null;
        } catch (JsonProcessingException e) {
            String reason = e.getOriginalMessage()
                    .replaceFirst("(?s)\\s*(\\(start marker|\\(for |: was expecting|, from `|: enable `).*", "");
            if (reason.contains("'`'")) {
                reason = "it has a backtick, as a Markdown fence does";
            }
            throw new Malformed(
                    parser.currentLocation().getLineNr(),
                    reason.contains("UTF-8")
                            ? file.notText()
                            : (reason.contains("end-of-input")
                                            ? " is cut short, in the middle of a JSON value"
                                            : " is not valid JSON: " + reason)
                                    + "; for text among JSON lines, use --input-format log");
        }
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
