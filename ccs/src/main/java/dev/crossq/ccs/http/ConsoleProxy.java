package dev.crossq.ccs.http;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Flavor;
import dev.crossq.ccs.Json;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The way to a cluster through Kibana or OpenSearch Dashboards, whose Dev Tools console relays any request. It is taken
 * if the endpoint's path names it, or once a response shows that the endpoint is one of the two. Thread-safe.
 */
final class ConsoleProxy {
    private static final String PATH = "/api/console/proxy";
    private static final Map<String, String> HEADERS =
            Map.of("kbn-xsrf", "true", "osd-xsrf", "true", "x-elastic-internal-origin", "Kibana");

    /** The least whole number that a double cannot hold. */
    private static final long FIRST_INEXACT = (1L << 53) + 1;

    private static final String PROBE = "crossq_digits";

    private final String base;
    private volatile boolean taken;
    private volatile boolean keepsDigits;

    ConsoleProxy(URI endpoint) {
        taken = endpoint.toString().endsWith(PATH);
        base = endpoint.toString().replaceFirst(PATH + "$", "");
    }

    /** Whether the reply comes from Kibana or Dashboards, to a call that was meant for a cluster. */
    boolean discover(Call call, Reply reply) {
        boolean found =
                !call.url().getRawPath().endsWith(PATH) && !reply.isFromElsewhere() && flavorBehind(reply) != null;
        if (found) {
            taken = true;
        }
        return found;
    }

    /** Each of the two names itself in all its responses. */
    static @Nullable Flavor flavorBehind(Reply reply) {
        return reply.header("osd-name") != null
                ? Flavor.OPENSEARCH
                : reply.header("kbn-name") != null ? Flavor.ELASTICSEARCH : null;
    }

    /** The call that carries a request, straight or through the proxy. */
    Call call(Request request, Map<String, String> headers, byte @Nullable [] body) {
        if (!taken) {
            return new Call(request.method(), URI.create(base + request.target()), headers, body);
        }
        // Dashboards appends "?pretty=true" to a path that has no "?pretty", even if it has other parameters.
        String[] parts = request.target().split("\\?", 2);
        String target = parts[0] + "?pretty=false" + (parts.length > 1 ? "&" + parts[1] : "");
        Map<String, String> all = new HashMap<>(headers);
        all.putAll(HEADERS);
        return new Call(
                "POST",
                URI.create(base + PATH + "?method=" + request.method() + "&path=" + Urls.encode(target)),
                all,
                body);
    }

    /** Dashboards wraps a cluster's error, as text, in one of its own. */
    static JsonNode clusterError(JsonNode body) {
        try {
            return body.has("statusCode") && body.path("message").asText().startsWith("{")
                    ? Json.parse(body.path("message").asText())
                    : body;
        } catch (IOException e) {
            return body;
        }
    }

    /** Dashboards parses each response in JavaScript, and its older versions round whole numbers to doubles there. */
    boolean mayRound(Request request, Reply reply) {
        return !keepsDigits
                && flavorBehind(reply) == Flavor.OPENSEARCH
                && request.path().endsWith("/_search")
                && !Objects.requireNonNullElse(request.body(), Json.object())
                        .path("sort")
                        .path(0)
                        .has(PROBE);
    }

    /**
     * A reader that first fails if the response has a number that was rounded on the way.
     *
     * @param send sends a search that brings back one such number, to see what becomes of it
     */
    <T> BodyReader<T> checking(Request search, BodyReader<T> reader, Function<Request, JsonNode> send) {
        return parser -> {
            JsonNode response = Json.read(parser);
            if (holdsHugeNumber(response)) {
                checkDigits(search, send);
            }
            try (JsonParser again = Json.FACTORY.createParser(Json.bytes(response))) {
                again.nextToken();
                return reader.read(again);
            }
        };
    }

    private void checkDigits(Request search, Function<Request, JsonNode> send) {
        ObjectNode probe = Json.object().put("size", 1).put("stored_fields", "_none_");
        probe.putArray("sort")
                .addObject()
                .putObject(PROBE)
                .put("unmapped_type", "long")
                .put("missing", FIRST_INEXACT);
        if (search.body() != null && search.body().has("pit")) {
            probe.set("pit", search.body().get("pit"));
        }
        Map<String, String> parameters = new HashMap<>(search.parameters());
        parameters.remove("filter_path");
        JsonNode echo = send.apply(new Request("POST", search.path(), parameters, probe));
        keepsDigits = echo.findPath("sort").path(0).asLong() == FIRST_INEXACT;
        if (!keepsDigits) {
            throw new ClusterException(
                    ClusterException.Kind.FAILED,
                    "this version of Dashboards rounds whole numbers past 2^53, and the cluster's answer holds one;"
                            + " connect to the cluster itself, or through a later Dashboards");
        }
    }

    private static boolean holdsHugeNumber(JsonNode node) {
        return node.isIntegralNumber()
                ? Math.abs(node.asDouble()) >= 0x1p53
                : node.valueStream().anyMatch(ConsoleProxy::holdsHugeNumber);
    }
}
