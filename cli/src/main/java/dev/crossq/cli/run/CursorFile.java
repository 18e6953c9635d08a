package dev.crossq.cli.run;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.crossq.ccs.Json;
import dev.crossq.cli.host.Failures;
import dev.crossq.cli.host.PrivateFiles;
import dev.crossq.engine.QueryException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * Where a {@code --cursor} run stopped.
 *
 * @param query a digest of all that decides the rows and their form, so that no text of the query is stored
 * @param bytes how much of the output's part file the position accounts for
 */
record CursorFile(String query, long rows, long bytes, JsonNode position) {
    private static final String VERSION_KEY = "crossq-cursor";
    private static final int VERSION = 1;

    static String digest(List<String> parts) {
        ArrayNode all = Json.array();
        parts.forEach(all::add);
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(Json.bytes(all)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }

    /** Empty if the file is missing or empty, as after {@code mktemp}. */
    static Optional<CursorFile> read(Path file) {
        JsonNode saved;
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw notCursor(file);
            }
            if (!Files.exists(file) || Files.size(file) == 0) {
                return Optional.empty();
            }
            try (JsonParser parser = Json.FACTORY.createParser(file.toFile())) {
                saved = parser.nextToken() == JsonToken.START_OBJECT ? Json.read(parser) : Json.object();
            }
        } catch (JsonProcessingException e) {
            throw notCursor(file);
        } catch (IOException e) {
            throw Failures.reading(file, e);
        }
        if (saved.path(VERSION_KEY).asInt() > VERSION) {
            throw QueryException.invalid(file + " was written by a newer crossq");
        }
        if (!saved.has(VERSION_KEY) || !saved.has("position")) {
            throw notCursor(file);
        }
        return Optional.of(new CursorFile(
                saved.path("query").asText(),
                saved.path("rows").asLong(),
                saved.path("bytes").asLong(),
                saved.path("position")));
    }

    private static QueryException notCursor(Path file) {
        return QueryException.invalid(null, file + " is not a cursor file", "name another file, or remove this one");
    }

    void write(Path file) {
        try {
            PrivateFiles.replace(
                    file,
                    Json.text(Json.object()
                                    .put(VERSION_KEY, VERSION)
                                    .put("query", query)
                                    .put("rows", rows)
                                    .put("bytes", bytes)
                                    .set("position", position))
                            + "\n");
        } catch (IOException e) {
            throw Failures.writing(file, e);
        }
    }
}
