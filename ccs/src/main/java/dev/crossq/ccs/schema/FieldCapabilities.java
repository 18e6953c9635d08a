package dev.crossq.ccs.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.http.Request;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Asks {@code _field_caps}, and turns its answer into a mapping for each index. */
public final class FieldCapabilities {
    /** Metadata that OpenSearch reports with an ordinary type and no mark. */
    private static final Set<String> METADATA = Set.of("_doc_count", "_tier", "_size");

    private record Capability(String type, boolean searchable, boolean aggregatable) {}

    private FieldCapabilities() {}

    public static Request request(String indices) {
        return new Request(
                "GET",
                "/" + indices + "/_field_caps",
                Map.of("fields", "*", "include_unmapped", "true", "ignore_unavailable", "true"),
                null);
    }

    /** By index name; like indices share one instance. */
    public static Map<String, Mapping> mappings(JsonNode response) {
        List<String> indices = Mapping.texts(response.path("indices"));
        Map<String, Capability> common = new HashMap<>();
        Map<String, Map<String, Capability>> particular = new TreeMap<>();
        indices.forEach(index -> particular.put(index, new HashMap<>()));
        for (Map.Entry<String, JsonNode> field : response.path("fields").properties()) {
            for (JsonNode variant : field.getValue()) {
                String type = variant.path("type").asText();
                if (type.equals("unmapped")
                        || type.startsWith("_")
                        || variant.path("metadata_field").asBoolean()
                        || METADATA.contains(field.getKey())) {
                    continue;
                }
                Capability capability = new Capability(
                        type,
                        variant.path("searchable").asBoolean(),
                        variant.path("aggregatable").asBoolean() && !Definition.isCounter(variant));
                if (!variant.has("indices")) {
                    common.put(field.getKey(), capability);
                }
                for (JsonNode index : variant.path("indices")) {
                    particular
                            .computeIfAbsent(index.asText(), key -> new HashMap<>())
                            .put(field.getKey(), capability);
                }
            }
        }
        Map<Map<String, Capability>, Mapping> shared = new HashMap<>();
        Map<String, Mapping> mappings = new TreeMap<>();
        particular.forEach((index, own) ->
                mappings.put(index, shared.computeIfAbsent(own, key -> mapping(common, own))));
        return mappings;
    }

    private static Mapping mapping(Map<String, Capability> common, Map<String, Capability> own) {
        NavigableMap<String, Capability> all = new TreeMap<>(common);
        all.putAll(own);
        NavigableMap<String, Definition> definitions = new TreeMap<>();
        JsonNode unknown = Json.object();
        all.forEach((path, capability) -> {
            String parent = FieldTree.parent(path);
            Definition above = definitions.get(parent);
            if (above == null || !above.isOpaque()) {
                String multiFieldOf = above == null || above.kind() == ValueKind.OBJECT
                        ? null
                        : Objects.requireNonNullElse(above.multiFieldOf(), parent);
                // Elasticsearch reports only families of types, so this changes none of its fields.
                definitions.put(
                        path,
                        new Definition(
                                        capability.type(),
                                        unknown,
                                        multiFieldOf,
                                        Definition.Basis.CAPABILITIES,
                                        capability.searchable(),
                                        capability.aggregatable())
                                .onOpenSearch());
            }
        });
        return new Mapping(definitions, SourceFilter.EVERYTHING, null);
    }
}
