package dev.crossq.dist.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Sets up a throwaway node, with the writes that crossq's own client never makes. */
public record Admin(URI endpoint) {
    private static final int BULK_CHARACTERS = 1 << 21;

    public record Reply(int status, JsonNode body) {}

    /** The reply, whatever its status. */
    public Reply call(String method, String path, @Nullable String body) {
        try {
            HttpURLConnection http =
                    (HttpURLConnection) URI.create(endpoint + path).toURL().openConnection(Proxy.NO_PROXY);
            http.setRequestMethod(method);
            http.setRequestProperty("Accept", "application/json");
            http.setReadTimeout(300_000);
            if (body != null) {
                http.setRequestProperty("Content-Type", "application/json");
                http.setDoOutput(true);
                try (OutputStream out = http.getOutputStream()) {
                    out.write(body.getBytes(UTF_8));
                }
            }
            int status = http.getResponseCode();
            try (InputStream in = status < 400 ? http.getInputStream() : http.getErrorStream()) {
                return new Reply(status, Json.parse(new String(in.readAllBytes(), UTF_8)));
            }
        } catch (IOException e) {
            throw new NodeException(method + " " + endpoint + path + " failed", e);
        }
    }

    /** The body of a reply that must be a success. */
    public JsonNode send(String method, String path, @Nullable String body) {
        Reply reply = call(method, path, body);
        if (reply.status() >= 400) {
            throw new NodeException(method + " " + endpoint + path + " was refused: " + Json.text(reply.body()));
        }
        return reply.body();
    }

    /** Adds JSON documents, with the ids 0, 1, 2 and so on, and makes them searchable. */
    public void addDocuments(String index, Iterator<String> documents) {
        StringBuilder bulk = new StringBuilder();
        for (int id = 0; documents.hasNext(); id++) {
            bulk.append("{\"index\":{\"_id\":\"")
                    .append(id)
                    .append("\"}}\n")
                    .append(documents.next())
                    .append('\n');
            if (bulk.length() > BULK_CHARACTERS || !documents.hasNext()) {
                JsonNode failed = send("POST", "/" + index + "/_bulk?filter_path=items.*.error", bulk.toString())
                        .path("items");
                if (!failed.isEmpty()) {
                    throw new NodeException(index + " refused a document: " + Json.text(failed.path(0)));
                }
                bulk.setLength(0);
            }
        }
        send("POST", "/" + index + "/_refresh", null);
    }
}
