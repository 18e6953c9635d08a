package dev.crossq.ccs.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.ClusterException.Kind;
import dev.crossq.ccs.Credentials;
import dev.crossq.ccs.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** Turns a response that is not an answer into a failure that says what went wrong and where. */
final class Refusals {
    private static final int MOST_BYTES = 4 << 20;

    private final String cluster;
    private final Credentials credentials;

    /** @param cluster how to speak of it in a sentence */
    Refusals(String cluster, Credentials credentials) {
        this.cluster = cluster;
        this.credentials = credentials;
    }

    ResponseException read(Reply reply, Request request) throws IOException {
        String text = new String(reply.body().readNBytes(MOST_BYTES), StandardCharsets.UTF_8);
        JsonNode body;
        String reason;
        try {
            body = Json.parse(text);
            reason = body.has("error")
                    ? ErrorText.reason(body.path("error"))
                    : ErrorText.oneLine(
                            body.path("message").asText(body.path("Message").asText(text)));
        } catch (JsonProcessingException e) {
            body = Json.object();
            reason = ErrorText.summary(text);
        }
        int status = reply.status();
        String message = cluster + " answered HTTP " + status + (reason.isEmpty() ? "" : ": " + reason);
        Kind kind = status == 401 || status == 403
                ? Kind.DENIED
                : status == 404 ? Kind.NOT_FOUND : status == 400 ? Kind.BAD_REQUEST : Kind.FAILED;
        return new ResponseException(kind, message, status, body);
    }
}
