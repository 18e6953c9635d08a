package dev.crossq.ccs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object as it was written, which is parsed only if someone looks inside. Writing it out copies its bytes, so
 * its key order and digits stay as they are.
 */
public final class RawJson extends AbstractMap<String, @Nullable Object> implements Serializable {
    private static final long serialVersionUID = 1;

    private final byte[] utf8;
    private transient @Nullable Map<String, @Nullable Object> members;

    /** Line breaks, which JSON has only between tokens, are dropped with the indentation after them. */
    public RawJson(byte[] utf8) {
        boolean oneLine = true;
        for (byte each : utf8) {
            oneLine &= each != '\n' && each != '\r';
        }
        this.utf8 = oneLine
                ? utf8
                : new String(utf8, UTF_8).replaceAll("[\r\n]\\s*", "").getBytes(UTF_8);
    }

    /** In bytes. */
    public int length() {
        return utf8.length;
    }

    public String text() {
        return new String(utf8, UTF_8);
    }

    public void writeTo(OutputStream out) throws IOException {
        out.write(utf8);
    }

    /** A parser on its first token. */
    public JsonParser parser() throws IOException {
        JsonParser parser = Json.FACTORY.createParser(utf8);
        parser.nextToken();
        return parser;
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        return members().entrySet();
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        return members().get(key);
    }

    @SuppressWarnings("unchecked")
    private Map<String, @Nullable Object> members() {
        if (members == null) {
            try (JsonParser parser = parser()) {
                members = Collections.unmodifiableMap(
                        (Map<String, @Nullable Object>) Objects.requireNonNull(Json.plain(parser)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return members;
    }
}
