package dev.crossq.engine.pushdown;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import java.util.List;

/** Builds query DSL. */
final class Queries {
    static final JsonNode ALL = Json.object("match_all", Json.object());
    static final JsonNode NONE = Json.object("match_none", Json.object());

    private Queries() {}

    static JsonNode all(List<JsonNode> queries) {
        return all(queries, List.of());
    }

    /** Only the {@code scored} queries count towards {@code _score}. */
    static JsonNode all(List<JsonNode> filters, List<JsonNode> scored) {
        List<JsonNode> needed =
                filters.stream().filter(query -> !query.equals(ALL)).distinct().toList();
        if (needed.contains(NONE)) {
            return NONE;
        } else if (needed.size() + scored.size() <= 1) {
            return !scored.isEmpty() ? scored.get(0) : needed.isEmpty() ? ALL : needed.get(0);
        }
        ObjectNode bool = Json.object();
        if (!needed.isEmpty()) {
            bool.putArray("filter").addAll(needed);
        }
        if (!scored.isEmpty()) {
            bool.putArray("must").addAll(scored);
        }
        return Json.object("bool", bool);
    }

    static JsonNode any(List<JsonNode> queries) {
        List<JsonNode> possible =
                queries.stream().filter(query -> !query.equals(NONE)).toList();
        if (possible.contains(ALL)) {
            return ALL;
        }
        return possible.isEmpty()
                ? NONE
                : possible.size() == 1
                        ? possible.get(0)
                        : Json.object(
                                "bool",
                                Json.object("should", Json.array().addAll(possible))
                                        .put("minimum_should_match", 1));
    }

    static JsonNode not(JsonNode query) {
        return query.equals(ALL)
                ? NONE
                : query.equals(NONE)
                        ? ALL
                        : Json.object(
                                "bool", Json.object("must_not", Json.array().add(query)));
    }

    static JsonNode exists(String field) {
        return onField("exists", field);
    }

    /** {@code {"kind": {"field": name}}}, the form of most aggregations too. */
    static ObjectNode onField(String kind, String field) {
        return Json.object(kind, Json.object().put("field", field));
    }

    /** {@code {"kind": {name: body}}}. */
    static JsonNode leaf(String kind, String field, JsonNode body) {
        return Json.object(kind, Json.object(field, body));
    }
}
