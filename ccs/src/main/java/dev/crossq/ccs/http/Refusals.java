package dev.crossq.ccs.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.ClusterException.Kind;
import dev.crossq.ccs.Credentials;
import dev.crossq.ccs.Json;
import java.io.IOException;
import java.util.List;

/** Turns a response that is not an answer into a failure that says what went wrong and where. */
final class Refusals {
    private final String cluster;
    private final Credentials credentials;
    private final boolean main;

    /**
     * @param cluster how to speak of it in a sentence
     * @param main whether it is the endpoint that the command line's credentials go to
     */
    Refusals(String cluster, Credentials credentials, boolean main) {
        this.cluster = cluster;
        this.credentials = credentials;
        this.main = main;
    }

    ResponseException read(Reply reply, Request request) throws IOException {
        String text = reply.text();
        JsonNode body;
        String reason;
        try {
            body = ConsoleProxy.clusterError(Json.parse(text));
            reason = body.has("error")
                    ? ServerText.reason(body.path("error"))
                    : ServerText.oneLine(
                            body.path("message").asText(body.path("Message").asText(text)));
        } catch (JsonProcessingException e) {
            body = Json.object();
            reason = ServerText.summary(text);
        }
        int status = reply.status();
        String detail = "HTTP " + status + (reason.isEmpty() ? "" : ": " + reason);
        boolean fromCluster = body.path("error").isObject();
        if (status == 403 && !fromCluster && Quirk.THROTTLED.isIn(reason)) {
            return new ResponseException(Kind.FAILED, cluster + " is throttling requests (" + detail + ")", 429, body);
        } else if (status == 410 || (status == 401 && Quirk.UNLISTED_API.isIn(reason))) {
            // Hosted services turn down so the APIs that they lack, whoever asks.
            return new ResponseException(
                    Kind.FAILED,
                    cluster + " does not offer " + ServerText.oneLine(request.method() + " " + request.path()) + " ("
                            + detail + ")",
                    405,
                    body);
        } else if (fromCluster && Quirk.SEARCH_TIMED_OUT.isIn(Json.text(body))) {
            return new ResponseException(
                    Kind.FAILED,
                    "timed out: " + cluster + " gave up the search (" + detail + "); --timeout allows longer",
                    408,
                    body);
        }
        if (fromCluster && Quirk.CLAUSE_COUNT.isIn(text)) {
            return new ResponseException(
                    Kind.BAD_REQUEST,
                    "the search is too large for " + cluster + " (" + detail + "); name a field, as in message=WORD",
                    status,
                    body);
        }
        String message = switch (status) {
            case 401 -> unauthenticated(reply) + " (" + detail + ")";
            case 403 ->
                cluster + reply.route() + " refused " + ServerText.oneLine(request.method() + " " + request.path())
                        + " (" + detail + ")";
            case 407 -> "the proxy before " + cluster + " needs a valid user and password in its URL (" + detail + ")";
            case 413 -> "the request is too large for " + cluster + " (" + detail + ")";
            case 429 -> cluster + " is overloaded (" + detail + ")";
            default -> cluster + (fromCluster ? "" : reply.route()) + " answered " + detail;
        };
        return new ResponseException(kind(status, body), message, status, body);
    }

    private String unauthenticated(Reply reply) {
        if (reply.isFromElsewhere()) {
            return cluster + " redirects to " + Urls.host(reply.url())
                    + ", which wants credentials; they are sent only to the endpoint itself";
        }
        if (credentials instanceof Credentials.Basic basic) {
            return cluster + " did not accept the user " + ServerText.oneLine(basic.user()) + " with this password";
        }
        if (credentials instanceof Credentials.ApiKey) {
            return cluster + " did not accept the API key";
        }
        if (credentials instanceof Credentials.Bearer) {
            return cluster + " did not accept the token";
        }
        if (credentials instanceof Credentials.Aws) {
            return cluster + " did not accept the signed request";
        }
        return cluster + " needs credentials; give them "
                + (main ? "with --user, --api-key, --token, --aws-auth or --cert" : "in its URL or profile");
    }

    /** Only the cluster itself can blame the query; a 400 or 404 from something in between is a fault on the way. */
    private static Kind kind(int status, JsonNode body) {
        if (status == 401 || status == 403 || status == 407) {
            return Kind.DENIED;
        }
        List<String> types = body.findValuesAsText("type");
        if (status == 404
                && (types.contains("index_not_found_exception")
                        || types.contains("no_such_remote_cluster_exception"))) {
            return Kind.NOT_FOUND;
        }
        return status == 413 || (status == 400 && body.path("error").isObject()) ? Kind.BAD_REQUEST : Kind.FAILED;
    }
}
