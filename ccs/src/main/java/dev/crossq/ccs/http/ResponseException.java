package dev.crossq.ccs.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.ClusterException;
import java.util.Set;

/** A cluster, or something in front of it, answered with a status other than 2xx. */
public class ResponseException extends ClusterException {
    static final String CIRCUIT_BREAKER = "circuit_breaking_exception";

    private final int status;
    private final transient JsonNode body;

    public ResponseException(Kind kind, String message, int status, JsonNode body) {
        super(kind, message);
        this.status = status;
        this.body = body;
    }

    public int status() {
        return status;
    }

    /** An empty object if the response was not JSON. */
    public JsonNode body() {
        return body;
    }

    /** Whether the error, any of its causes or any failed shard has this type, such as {@code index_not_found_exception}. */
    public boolean causedBy(String errorType) {
        return body.findValuesAsText("type").contains(errorType);
    }

    /** Whether the role, the service or a proxy does not allow such a request, so that another API may still serve. */
    public boolean isRefusal() {
        return Set.of(400, 403, 404, 405, 501).contains(status);
    }

    /** Whether the cluster or a gateway is overloaded or briefly away. A 504 of the cluster's own would only come again. */
    boolean mayPass() {
        return status == 429
                || status == 502
                || status == 503
                || (status == 504 && !body.path("error").isObject());
    }

    /** Whether the answer was too much for the cluster's memory or for ours. Such a search has not been retried. */
    @Override
    public boolean needsSmallerPage() {
        return causedBy(CIRCUIT_BREAKER)
                || causedBy("too_many_buckets_exception")
                || Quirk.RESPONSE_TOO_LARGE.explains(this);
    }
}
