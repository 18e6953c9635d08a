package dev.crossq.ccs.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Flavor;
import java.util.Objects;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Tells the products apart, from response headers if possible and otherwise by asking which PIT API is there. */
final class FlavorDetector {
    private volatile @Nullable Flavor flavor;

    FlavorDetector(@Nullable Flavor given) {
        flavor = given;
    }

    /** Elasticsearch has named itself since 7.14, and OpenSearch since 3. */
    void observe(Reply reply) {
        if (flavor == null && reply.header("X-OpenSearch-Version") != null) {
            flavor = Flavor.OPENSEARCH;
        } else if (flavor == null && reply.header("X-Elastic-Product") != null) {
            flavor = Flavor.ELASTICSEARCH;
        } else if (flavor == null) {
            flavor = ConsoleProxy.flavorBehind(reply);
        }
    }

    Flavor likeliest() {
        return Objects.requireNonNullElse(flavor, Flavor.OPENSEARCH);
    }

    Flavor detect(Connection connection, Activity activity) {
        // The wrong method needs no rights and changes nothing, and the refusal lists the right ones.
        if (flavor == null && allows(get("/_search/point_in_time", connection, activity), "DELETE")) {
            flavor = Flavor.OPENSEARCH;
        }
        if (flavor == null && allows(get("/_pit", connection, activity), "POST")) {
            flavor = Flavor.ELASTICSEARCH;
        }
        if (flavor == null
                && get("/", connection, activity).path("tagline").asText().equals("You Know, for Search")) {
            flavor = Flavor.ELASTICSEARCH;
        }
        // What says nothing of itself, as Amazon's serverless collections do, is no recent Elasticsearch.
        Flavor found = likeliest();
        flavor = found;
        return found;
    }

    private static boolean allows(JsonNode refusal, String method) {
        Matcher allowed = Quirk.WRONG_METHOD.matcher(refusal.path("error").asText());
        return allowed.find() && allowed.group(1).contains(method);
    }

    private static JsonNode get(String path, Connection connection, Activity activity) {
        try {
            return connection.json(Request.get(path), activity);
        } catch (ResponseException e) {
            if (e.status() >= 429) {
                throw e;
            }
            return e.body();
        }
    }
}
