package dev.crossq.ccs.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Wildcards;
import java.util.List;

/** Which fields an index keeps in {@code _source}. */
record SourceFilter(boolean enabled, List<String> includes, List<String> excludes) {
    static final SourceFilter EVERYTHING = new SourceFilter(true, List.of(), List.of());

    static SourceFilter of(JsonNode source, JsonNode indexSettings) {
        boolean disabled = !source.path("enabled").asBoolean(true)
                || source.path("mode").asText().equalsIgnoreCase("disabled")
                || indexSettings.at("/mapping/source/mode").asText().equalsIgnoreCase("disabled");
        return new SourceFilter(
                !disabled, Mapping.texts(source.path("includes")), Mapping.texts(source.path("excludes")));
    }

    boolean keeps(String path) {
        return enabled && (includes.isEmpty() || covers(includes, path)) && !covers(excludes, path);
    }

    private static boolean covers(List<String> patterns, String path) {
        for (String pattern : patterns) {
            if (Wildcards.matches(pattern, path) || Wildcards.matches(pattern + ".*", path)) {
                return true;
            }
        }
        return false;
    }
}
