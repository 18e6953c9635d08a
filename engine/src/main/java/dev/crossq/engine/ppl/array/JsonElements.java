package dev.crossq.engine.ppl.array;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.crossq.ccs.Json;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the text of a JSON array as an Array. */
final class JsonElements {
    private JsonElements() {}

    /** A constant's numbers are doubles. Any other element is text, which arithmetic reads as a number. */
    static Expr of(Expr json, Analysis analysis) {
        Expr text = analysis.typing().coerce(json, Scalar.KEYWORD);
        Expr elements = Routine.java("json_elements", in -> read(in.string(0), new HashSet<>()))
                .call(new Type.Array(Scalar.KEYWORD), text);
        Set<Boolean> numeric = new HashSet<>();
        if (Exprs.columns(text).isEmpty()
                && analysis.constant(text, "the array").value() instanceof String constant) {
            read(constant, numeric);
        }
        if (numeric.size() > 1) {
            throw QueryException.invalid("the elements of a JSON array must be all strings or all numbers");
        }
        return numeric.contains(true) ? analysis.typing().coerce(elements, new Type.Array(Scalar.DOUBLE)) : elements;
    }

    /** Null if the text is no array. Adds to {@code numeric}, for each element, whether it is a number. */
    private static @Nullable List<@Nullable String> read(String json, Set<Boolean> numeric) {
        try (JsonParser parser = Json.FACTORY.createParser(json)) {
            if (parser.nextToken() != JsonToken.START_ARRAY) {
                return null;
            }
            List<@Nullable String> elements = new ArrayList<>();
            for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
                if (token == JsonToken.VALUE_NULL) {
                    elements.add(null);
                    continue;
                }
                numeric.add(token.isNumeric());
                int start = (int) parser.currentTokenLocation().getCharOffset();
                elements.add(
                        token.isScalarValue()
                                ? parser.getText()
                                : json.substring(start, (int)
                                        parser.skipChildren().currentLocation().getCharOffset()));
            }
            return elements;
        } catch (IOException notJson) {
            return null;
        }
    }
}
