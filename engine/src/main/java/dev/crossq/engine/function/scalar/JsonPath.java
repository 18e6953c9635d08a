package dev.crossq.engine.function.scalar;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.engine.QueryException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A path such as {@code a{2}.b{}}: keys, indexes, and empty braces for every element. {@code $.a[2].b[*]} is the same. */
record JsonPath(List<Step> steps) {
    private static final Pattern STEP =
            Pattern.compile("\\.?(?:([^.{\\[]+)|[{\\[]\\s*(?:(-?\\d{1,9}|\\*?)|[\"']([^\"']*)[\"'])\\s*[}\\]])");

    /** A key, an index, or with neither every element. */
    record Step(@Nullable String key, @Nullable Integer index) {}

    /** A member of an object, which may be absent, or an element of an array. */
    record Place(JsonNode parent, @Nullable String key, int index) {
        @Nullable
        JsonNode value() {
            return key != null ? parent.get(key) : parent.get(index);
        }

        void set(JsonNode value) {
            if (key != null) {
                ((ObjectNode) parent).set(key, value);
            } else {
                ((ArrayNode) parent).set(index, value);
            }
        }

        void remove() {
            if (key != null) {
                ((ObjectNode) parent).remove(key);
            } else {
                ((ArrayNode) parent).remove(index);
            }
        }
    }

    static JsonPath parse(String text) {
        List<Step> steps = new ArrayList<>();
        Matcher step = STEP.matcher(text);
        for (int at = text.matches("\\$([.{\\[].*)?") ? 1 : 0; at < text.length(); at = step.end()) {
            if (!step.region(at, text.length()).lookingAt()) {
                throw QueryException.invalid(
                        null, "'" + text + "' is not a JSON path", "write one such as a.b, a{0}.b or a{}.b");
            }
            String index = step.group(2);
            steps.add(new Step(
                    step.group(1) != null ? step.group(1) : step.group(3),
                    index == null || index.isEmpty() || index.equals("*") ? null : Integer.valueOf(index)));
        }
        return new JsonPath(steps);
    }

    /** One value, or with a wildcard over an array all that it reaches, however few; null if it leads nowhere. */
    @Nullable
    JsonNode read(JsonNode root) {
        int wildcard = steps.indexOf(new Step(null, null));
        if (wildcard < 0) {
            return values(root).stream().findFirst().orElse(null);
        }
        return new JsonPath(steps.subList(0, wildcard)).values(root).stream().anyMatch(JsonNode::isArray)
                ? Json.array().addAll(values(root))
                : null;
    }

    /** The values that the path reaches, in the document's order. */
    private List<JsonNode> values(JsonNode root) {
        return steps.isEmpty() ? List.of(root) : valuesAt(places(root));
    }

    List<Place> places(JsonNode root) {
        List<Place> places = List.of();
        List<JsonNode> parents = List.of(root);
        for (Step step : steps) {
            places = parents.stream().flatMap(parent -> below(parent, step)).toList();
            parents = valuesAt(places);
        }
        return places;
    }

    private static List<JsonNode> valuesAt(List<Place> places) {
        return places.stream().map(Place::value).filter(Objects::nonNull).toList();
    }

    private static Stream<Place> below(JsonNode parent, Step step) {
        if (step.key() != null) {
            return parent.isObject() ? Stream.of(new Place(parent, step.key(), 0)) : Stream.empty();
        }
        int size = parent.isArray() ? parent.size() : 0;
        Integer index = step.index();
        return (index == null ? IntStream.range(0, size) : IntStream.of(index < 0 ? size + index : index))
                .filter(i -> i >= 0 && i < size)
                .mapToObj(i -> new Place(parent, null, i));
    }
}
