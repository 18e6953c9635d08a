package dev.crossq.ccs.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.schema.Field;
import dev.crossq.ccs.schema.IpAddresses;
import dev.crossq.ccs.schema.ValueKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Base64;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a scalar field as its index does: coerced, rounded, with {@code null_value}, and null where malformed. */
final class ScalarReader extends ValueReader {
    private final String path;
    private final ValueKind kind;
    private final boolean half;
    private final double scalingFactor;
    private final boolean coerce;
    private final boolean ignoreMalformed;
    private final boolean rewritten;
    private final @Nullable DateFormats dates;
    private final @Nullable Object nullValue;

    ScalarReader(Field field, JsonNode parameters, boolean rewritten) {
        path = field.path();
        kind = field.kind();
        half = field.typeName().equals("half_float");
        scalingFactor = parameters.path("scaling_factor").asDouble(0);
        coerce = parameters.path("coerce").asBoolean(true);
        ignoreMalformed = parameters.path("ignore_malformed").asBoolean(false);
        this.rewritten = rewritten;
        dates = kind == ValueKind.DATE || kind == ValueKind.DATE_NANOS
                ? new DateFormats(parameters.path("format").asText(DateFormats.DEFAULT), kind == ValueKind.DATE_NANOS)
                : null;
        try {
            nullValue = parameters.has("null_value")
                    ? convert(Values.parser(Json.text(parameters.get("null_value"))))
                    : null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    @Nullable
    Object read(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            return nullValue;
        }
        if (token == JsonToken.START_ARRAY) {
            return readElements(parser);
        }
        if (token == JsonToken.START_OBJECT) {
            parser.skipChildren();
            return null;
        }
        return convert(parser);
    }

    private @Nullable Object convert(JsonParser parser) throws IOException {
        return switch (kind) {
            case KEYWORD, TEXT -> text(parser);
            case BOOLEAN -> bool(parser);
            case DATE, DATE_NANOS -> date(parser);
            case IP, BINARY -> decoded(parser.getText());
            default ->
                parser.currentToken().isNumeric()
                        ? number(parser)
                        : !coerce ? null : parser.getTextLength() == 0 ? nullValue : number(parser);
        };
    }

    private String text(JsonParser parser) throws IOException {
        if (rewritten && parser.currentToken() == JsonToken.VALUE_NUMBER_FLOAT) {
            throw new ReadAgain(HitReader.Mode.WHOLE_SOURCE);
        }
        return parser.getText();
    }

    private static @Nullable Boolean bool(JsonParser parser) throws IOException {
        return switch (parser.getText()) {
            case "true" -> true;
            case "false", "" -> false;
            default -> null;
        };
    }

    private @Nullable Instant date(JsonParser parser) throws IOException {
        Instant date = Objects.requireNonNull(dates).parse(parser);
        if (date == null && !ignoreMalformed) {
            throw new ClusterException(
                    ClusterException.Kind.BAD_REQUEST,
                    "the date '" + parser.getText() + "' in field " + path
                            + " does not fit the field's format; if a remote index differs from its local twin, use --remote-schema remote");
        }
        return date;
    }

    private @Nullable Object decoded(String text) {
        try {
            return kind == ValueKind.IP
                    ? IpAddresses.canonical(text)
                    : Base64.getMimeDecoder().decode(text);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    private @Nullable Object number(JsonParser parser) throws IOException {
        return switch (kind) {
            case FLOAT -> half ? Numbers.half(parser) : Numbers.single(parser);
            case DOUBLE -> scalingFactor > 0 ? Numbers.scaled(parser, scalingFactor) : Numbers.real(parser);
            default ->
                !coerce && parser.currentToken() == JsonToken.VALUE_NUMBER_FLOAT && parser.getDoubleValue() % 1 != 0
                        ? null
                        : whole(parser);
        };
    }

    private @Nullable Object whole(JsonParser parser) throws IOException {
        return switch (kind) {
            case BYTE -> Numbers.whole(parser, Byte.MIN_VALUE, Byte.MAX_VALUE);
            case SHORT -> Numbers.whole(parser, Short.MIN_VALUE, Short.MAX_VALUE);
            case INTEGER -> Numbers.whole(parser, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case LONG -> Numbers.whole(parser, Long.MIN_VALUE, Long.MAX_VALUE);
            default -> Numbers.unsigned(parser);
        };
    }
}
