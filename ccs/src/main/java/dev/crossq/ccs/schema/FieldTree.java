package dev.crossq.ccs.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Wildcards;
import dev.crossq.ccs.schema.Definition.Basis;
import dev.crossq.ccs.schema.IndexedValues.QueryValues;
import dev.crossq.ccs.schema.Storage.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out from a mapping's definitions what each field holds and where. */
final class FieldTree {
    private static final List<String> VALUE_PARAMETERS = List.of(
            "format",
            "locale",
            "null_value",
            "scaling_factor",
            "normalizer",
            "ignore_malformed",
            "coerce",
            Storage.LONG_YEARS,
            Storage.DERIVED);
    /** Formats read from _source. That is faster, and the {@code fields} option fails on an epoch with a fraction. */
    private static final Pattern PLAIN_DATE_FORMAT = Pattern.compile(
            "strict_date_optional_time(_nanos)?|epoch_millis|epoch_second|yyyy[-/]MM[-/]dd( HH:mm(:ss(\\.SSS)?)?)?");

    private final NavigableMap<String, Definition> definitions;
    private final SourceFilter source;
    private final Map<String, List<String>> members = new HashMap<>();
    private final Map<String, List<String>> multiFields = new HashMap<>();
    private final Map<String, List<String>> copiedFrom = new HashMap<>();
    private final Map<String, Field> fields = new HashMap<>();
    private final Map<String, FieldMapping> topLevel;

    /** The paths of the members of {@code passthrough} objects, by the bare names that also stand for them. */
    private final Map<String, String> bareNames = new TreeMap<>();

    FieldTree(NavigableMap<String, Definition> declared, SourceFilter source) {
        this.definitions = new TreeMap<>(declared);
        this.source = source;
        declared.forEach((path, definition) -> {
            if (definition.multiFieldOf() == null) {
                enrol(path);
            } else {
                multiFields
                        .computeIfAbsent(definition.multiFieldOf(), key -> new ArrayList<>())
                        .add(path);
            }
            for (String target : Mapping.texts(definition.parameters().path("copy_to"))) {
                copiedFrom.computeIfAbsent(target, key -> new ArrayList<>()).add(path);
            }
        });
        topLevel = children("");
        declared.keySet().stream()
                .filter(path -> definition(path).type().equals("passthrough"))
                .sorted(Comparator.comparingInt(
                        path -> definition(path).parameters().path("priority").asInt()))
                .forEach(this::passThrough);
    }

    private void passThrough(String object) {
        definitions.subMap(object + ".", object + "/").forEach((path, member) -> {
            String name = path.substring(object.length() + 1);
            if (member.kind() != ValueKind.OBJECT && !definitions.containsKey(name)) {
                bareNames.put(name, path);
            }
        });
    }

    Set<String> bareNames() {
        return Collections.unmodifiableSet(bareNames.keySet());
    }

    /** Lists a field under the nearest object above it, which a dotted name may only imply. */
    private void enrol(String path) {
        String parent = parent(path);
        while (!parent.isEmpty()) {
            if (definitions.putIfAbsent(parent, Definition.OBJECT) == null) {
                enrol(parent);
            }
            if (definition(parent).kind() == ValueKind.OBJECT) {
                break;
            }
            parent = parent(parent);
        }
        members.computeIfAbsent(parent, key -> new ArrayList<>()).add(path);
    }

    Map<String, FieldMapping> topLevel() {
        return topLevel;
    }

    synchronized @Nullable Field find(String path) {
        if (definitions.containsKey(path)) {
            return field(path);
        }
        for (String above = parent(path); !above.isEmpty(); above = parent(above)) {
            Definition definition = definitions.get(above);
            if (definition != null && definition.isOpaque()) {
                Storage storage =
                        new Storage(source.keeps(path) ? Origin.SOURCE : Origin.NOWHERE, List.of(path), Json.object());
                return new Field(path, FieldTypes.UNINDEXED, Map.of(), nestedPaths(path), null, storage);
            }
        }
        String member = bareNames.get(path);
        return member == null ? null : field(member).at(path);
    }

    private Map<String, FieldMapping> children(String parent) {
        Map<String, FieldMapping> children = new TreeMap<>();
        for (String path : members.getOrDefault(parent, List.of())) {
            children.put(parent.isEmpty() ? path : path.substring(parent.length() + 1), field(path));
        }
        return Collections.unmodifiableMap(new LinkedHashMap<>(children));
    }

    private Field field(String path) {
        Field field = fields.get(path);
        if (field == null) {
            field = build(path, definition(path));
            fields.put(path, field);
        }
        return field;
    }

    private Field build(String path, Definition definition) {
        if (definition.type().equals("alias")) {
            String target = definition.parameters().path("path").asText();
            if (definitions.containsKey(target) && !definition(target).type().equals("alias")) {
                return field(target).at(path);
            }
        }
        List<String> nested = nestedPaths(path);
        IndexedValues indexed = indexed(path, definition);
        String own = Objects.requireNonNullElse(definition.multiFieldOf(), path);
        List<String> sourcePaths = new ArrayList<>(List.of(own));
        sourcePaths.addAll(copiedFrom.getOrDefault(own, List.of()));
        ObjectNode parameters = Json.object();
        for (String name : VALUE_PARAMETERS) {
            if (definition.parameters().hasNonNull(name)) {
                parameters.set(name, definition.parameters().get(name));
            }
        }
        if (definition.basis() == Basis.TWIN_ONLY && FieldTypes.isScalar(definition.type())) {
            parameters.put("ignore_malformed", true);
        }
        if (definition.basis() == Basis.CAPABILITIES) {
            parameters.put(Storage.UNSEEN, true);
        }
        if (definition.hasStandardWords() && !Wildcards.isPattern(path)) {
            parameters.put(Storage.STANDARD_WORDS, true);
        }
        Map<String, FieldMapping> children = children(path);
        Origin origin = origin(definition);
        if (origin == Origin.CONSTANT) {
            parameters.set("value", definition.parameters().get("value"));
        } else if (origin != Origin.DOC_VALUES && !sourcePaths.stream().allMatch(source::keeps)) {
            boolean stored = definition.parameters().path("store").asBoolean()
                    && nested.isEmpty()
                    && (definition.kind() == ValueKind.TEXT || definition.kind() == ValueKind.KEYWORD);
            if (definition.basis() != Basis.RUNTIME) {
                origin = stored ? Origin.STORED_FIELD : Field.originWithoutSource(indexed, nested);
            }
        }
        return new Field(
                path, definition.type(), children, nested, indexed, new Storage(origin, sourcePaths, parameters));
    }

    private static Origin origin(Definition definition) {
        if (definition.basis() == Basis.RUNTIME) {
            return Origin.FIELDS;
        }
        if (definition.basis() == Basis.TWIN_ONLY || !FieldTypes.isScalar(definition.type())) {
            return Origin.SOURCE;
        }
        if (definition.type().equals("constant_keyword") && definition.basis() == Basis.MAPPING) {
            return definition.docValues() ? Origin.DOC_VALUES : Origin.CONSTANT;
        }
        if (definition.isUnknownConstant()) {
            return Origin.NOWHERE;
        }
        if (definition.type().equals("token_count")) {
            return Origin.DOC_VALUES;
        }
        JsonNode parameters = definition.parameters();
        boolean customFormat = parameters.has("format")
                && !Stream.of(parameters.get("format").asText().split("\\|\\|", -1))
                        .allMatch(PLAIN_DATE_FORMAT.asMatchPredicate());
        boolean onlyClusterKnows = definition.basis() == Basis.CAPABILITIES
                || customFormat
                || parameters.hasNonNull("normalizer")
                || parameters.has("script");
        return onlyClusterKnows ? Origin.FIELDS : Origin.SOURCE;
    }

    private @Nullable IndexedValues indexed(String path, Definition definition) {
        if (Wildcards.isPattern(path)) {
            return null; // A request would take the name for a pattern.
        }
        if (definition.kind() == ValueKind.TEXT) {
            return multiFields.getOrDefault(path, List.of()).stream()
                    .filter(this::repeatsItsText)
                    .map(name -> indexed(name, definition(name)))
                    .filter(Objects::nonNull)
                    .max(Comparator.comparing(IndexedValues::docValues).thenComparing(IndexedValues::longest))
                    .orElse(null);
        }
        if (!FieldTypes.isComparable(definition.type()) || !(definition.searchable() || definition.docValues())) {
            return null;
        }
        DateFormat format = DateFormat.of(definition.parameters());
        if (definition.kind() == ValueKind.DATE && format.parts() == DateFormat.Parts.TIME && format.hasOffset()) {
            return null; // The index spreads such times of day over three days.
        }
        int longest = IndexedValues.UNLIMITED;
        QueryValues queryValues = QueryValues.UNCHANGED;
        if (definition.kind() == ValueKind.KEYWORD && definition.basis() == Basis.CAPABILITIES) {
            longest = 0;
            queryValues = QueryValues.MAYBE_NORMALIZED;
        } else if (definition.kind() == ValueKind.KEYWORD) {
            longest = definition.parameters().path("ignore_above").asInt(longest);
            queryValues = definition.parameters().hasNonNull("normalizer") ? QueryValues.NORMALIZED : queryValues;
        } else if (definition.type().equals("half_float") || definition.type().equals("scaled_float")) {
            queryValues = QueryValues.ROUNDED;
        }
        String owner = Objects.requireNonNullElse(definition.multiFieldOf(), path);
        // A subfield can be added to a mapping at any time.
        boolean addable =
                definition.multiFieldOf() != null && definition.kind() == ValueKind.KEYWORD && presence(owner) != null;
        boolean late = (addable || definition.parameters().has(Mapping.UNMAPPED_ARE_KEPT))
                && source.keeps(owner)
                && (origin(definition) == Origin.SOURCE || origin(definition) == Origin.FIELDS)
                && definition.basis() != Basis.RUNTIME;
        // A text field that was itself mapped late shows nothing of the values before it.
        String presence = (longest == IndexedValues.UNLIMITED && !late)
                        || (late && definition.parameters().has(Mapping.UNMAPPED_ARE_KEPT))
                ? null
                : presence(owner);
        return new IndexedValues(
                path,
                definition.searchable(),
                definition.docValues(),
                longest,
                presence,
                !definition.parameters().has(Mapping.PREDATES_IGNORED),
                late,
                queryValues,
                definition.form());
    }

    /** Whether a multi-field holds the text as it is. With no mapping to tell, only the conventional names are trusted. */
    private boolean repeatsItsText(String path) {
        Definition definition = definition(path);
        if (definition.basis() == Basis.CAPABILITIES && !path.endsWith(".keyword") && !path.endsWith(".raw")) {
            return false;
        }
        return definition.kind() == ValueKind.KEYWORD
                && !definition.parameters().hasNonNull("normalizer")
                && !definition.parameters().hasNonNull("null_value");
    }

    /** A text field that indexes the same values as this field, however long. */
    private @Nullable String presence(String owner) {
        return Stream.concat(Stream.of(owner), multiFields.getOrDefault(owner, List.of()).stream())
                .filter(path -> definition(path).kind() == ValueKind.TEXT
                        && definition(path).searchable())
                .findFirst()
                .orElse(null);
    }

    private List<String> nestedPaths(String path) {
        List<String> nested = new ArrayList<>();
        for (String above = parent(path); !above.isEmpty(); above = parent(above)) {
            if (definition(above).type().equals("nested")) {
                nested.add(0, above);
            }
        }
        return List.copyOf(nested);
    }

    private Definition definition(String path) {
        return definitions.getOrDefault(path, Definition.OBJECT);
    }

    static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('.')));
    }
}
