package dev.crossq.ccs.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads whatever stands at a path as text; an object gives its JSON. */
final class TextReader extends ValueReader {
    private final boolean rewritten;

    /** @param rewritten whether the cluster has filtered the source, which respells fractions and reorders keys */
    TextReader(boolean rewritten) {
        this.rewritten = rewritten;
    }

    @Override
    @Nullable
    Object read(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (rewritten && (token == JsonToken.START_OBJECT || token == JsonToken.VALUE_NUMBER_FLOAT)) {
            parser.skipChildren();
            return ReadAgain.UNFILTERED;
        }
        return switch (token) {
            case START_ARRAY -> readElements(parser);
            case START_OBJECT -> Values.json(parser);
            case VALUE_NULL -> null;
            default -> parser.getText();
        };
    }
}
