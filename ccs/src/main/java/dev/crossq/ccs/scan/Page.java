package dev.crossq.ccs.scan;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.document.Hit;
import java.util.List;
import java.util.OptionalLong;

/**
 * One response to a scan.
 *
 * @param more whether other hits may follow these
 * @param response all but the hits
 */
public record Page(List<Hit> hits, boolean more, JsonNode response) {
    /** How many documents match, if the cluster has counted them all. */
    OptionalLong total() {
        return total(response);
    }

    static OptionalLong total(JsonNode response) {
        JsonNode total = response.at("/hits/total");
        return total.path("relation").asText().equals("eq")
                ? OptionalLong.of(total.path("value").asLong())
                : OptionalLong.empty();
    }

    public JsonNode aggregations() {
        return response.path("aggregations");
    }
}
