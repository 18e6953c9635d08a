package dev.crossq.ccs.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A request to a cluster.
 *
 * @param path not encoded, such as {@code /logs,eu:logs/_search}
 */
public record Request(
        String method,
        String path,
        Map<String, String> parameters,
        @Nullable JsonNode body) {
    public static Request get(String path) {
        return new Request("GET", path, Map.of(), null);
    }

    public static Request search(String indices, Map<String, String> parameters, JsonNode body) {
        return new Request("POST", "/" + indices + "/_search", parameters, body);
    }

    /** Whether it asks for hits or groups, of which its sender could ask for fewer. */
    boolean isPage() {
        return path.endsWith("/_search")
                && body != null
                && (body.path("size").asInt(1) > 0 || body.path("aggs").findValue("composite") != null);
    }

    /** The path and parameters, encoded. */
    String target() {
        StringBuilder target = new StringBuilder();
        for (String segment : path.substring(1).split("/", -1)) {
            target.append('/').append(Urls.encode(segment));
        }
        char separator = '?';
        for (Map.Entry<String, String> parameter : new TreeMap<>(parameters).entrySet()) {
            target.append(separator)
                    .append(Urls.encode(parameter.getKey()))
                    .append('=')
                    .append(Urls.encode(parameter.getValue()));
            separator = '&';
        }
        return target.toString();
    }
}
