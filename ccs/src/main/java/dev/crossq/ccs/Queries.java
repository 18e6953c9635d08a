package dev.crossq.ccs;

import com.fasterxml.jackson.databind.JsonNode;

/** The little query DSL that this module writes for itself. */
public final class Queries {
    private Queries() {}

    public static JsonNode exists(String field) {
        return Json.object("exists", Json.object().put("field", field));
    }

    public static JsonNode not(JsonNode query) {
        return Json.object("bool", Json.object("must_not", query));
    }

    /** Both, scored as the first. */
    public static JsonNode and(JsonNode query, JsonNode filter) {
        return Json.object("bool", Json.object("must", query).set("filter", filter));
    }

    public static JsonNode all() {
        return Json.object("match_all", Json.object());
    }
}
