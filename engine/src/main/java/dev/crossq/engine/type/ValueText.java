package dev.crossq.engine.type;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.crossq.ccs.CompactObject;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.RawJson;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes values as text and as JSON, the same way in results and in casts. */
public final class ValueText {
    private final ZoneId zone;
    private final boolean rfc3339;

    private ValueText(ZoneId zone, boolean rfc3339) {
        this.zone = zone.normalized();
        this.rfc3339 = rfc3339;
    }

    /** Times as {@code 2026-01-05 21:44:48.595}. */
    public static ValueText plain(ZoneId zone) {
        return new ValueText(zone, false);
    }

    /** Times as {@code 2026-01-05T21:44:48.595Z}. */
    public static ValueText rfc3339(ZoneId zone) {
        return new ValueText(zone, true);
    }

    /** A string as it is, bytes as base64, and arrays and objects as JSON. */
    public String text(Object value) {
        if (value instanceof String string) {
            return string;
        } else if (value instanceof Instant instant) {
            return timestamp(instant).toString();
        } else if (value instanceof Double number) {
            return NumberOutput.toString(number, true);
        } else if (value instanceof Float number) {
            return NumberOutput.toString(number, true);
        } else if (value instanceof BigDecimal number) {
            return number.toPlainString();
        } else if (value instanceof LocalTime time) {
            return new TimeDigits().time(time).toString();
        } else if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        }
        return value instanceof List<?> || value instanceof Map<?, ?> ? json(value) : value.toString();
    }

    public String json(@Nullable Object value) {
        if (value instanceof RawJson document) {
            return document.text();
        }
        StringWriter text = new StringWriter();
        try (JsonGenerator out = Json.FACTORY.createGenerator(text)) {
            write(value, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** JSON has no NaN or infinity, so those are written as strings. */
    public void write(@Nullable Object value, JsonGenerator out) throws IOException {
        if (value == null) {
            out.writeNull();
        } else if (value instanceof String string) {
            out.writeString(string);
        } else if (value instanceof CompactObject object && out.getCharacterEscapes() == null) {
            out.writeStartObject();
            for (int i = 0; i < object.size(); i++) {
                out.writeFieldName(object.name(i));
                write(object.value(i), out);
            }
            out.writeEndObject();
        } else if (value instanceof Long number) {
            out.writeNumber(number);
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            out.writeNumber(text(number));
        } else if (value instanceof Instant instant) {
            TimeDigits text = timestamp(instant);
            out.writeString(text.characters, 0, text.length);
        } else if (value instanceof Boolean truth) {
            out.writeBoolean(truth);
        } else if (value instanceof RawJson document) {
            out.writeRawValue(escaped(document.text(), out.getCharacterEscapes()));
        } else if (value instanceof Map<?, ?> object) {
            out.writeStartObject();
            for (Map.Entry<?, ?> member : object.entrySet()) {
                out.writeFieldName(String.valueOf(member.getKey()));
                write(member.getValue(), out);
            }
            out.writeEndObject();
        } else if (value instanceof List<?> array) {
            out.writeStartArray();
            for (Object element : array) {
                write(element, out);
            }
            out.writeEndArray();
        } else {
            out.writeString(text(value));
        }
    }

    /** Only a string can hold a character beyond ASCII, so each can be escaped where it stands. */
    private static String escaped(String json, @Nullable CharacterEscapes escapes) {
        if (escapes == null) {
            return json;
        }
        StringBuilder text = new StringBuilder(json.length());
        for (int i = 0; i < json.length(); i++) {
            SerializableString escape = json.charAt(i) < 0x7F ? null : escapes.getEscapeSequence(json.charAt(i));
            text.append(escape == null ? String.valueOf(json.charAt(i)) : escape.getValue());
        }
        return text.toString();
    }

    private TimeDigits timestamp(Instant instant) {
        ZoneOffset offset =
                zone instanceof ZoneOffset fixed ? fixed : zone.getRules().getOffset(instant);
        LocalDateTime local = LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), offset);
        TimeDigits text = new TimeDigits()
                .date(local.toLocalDate())
                .add(rfc3339 ? 'T' : ' ')
                .time(local.toLocalTime());
        return rfc3339 ? text.text(offset.getId()) : text;
    }
}
