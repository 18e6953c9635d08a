package dev.crossq.engine.function.scalar;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.plan.Arguments;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.ValueText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads, builds and changes JSON held in text. Text that is not JSON gives null. */
public final class JsonFunctions {
    private JsonFunctions() {}

    private static final String PATHS = "json: string, paths: string... -> string";
    private static final String CHANGES = "json: string, path: string, value: any, [more: any...] -> string";

    public static List<FunctionEntry> entries() {
        return List.of(
                FunctionEntry.scalar("json")
                        .summary("The text if it is JSON, and otherwise null.")
                        .example("json('[1, 2]')", "[1, 2]")
                        .example("json('[1,')", "null")
                        .java("text: string -> string", in -> parse(in.get(0)) == null ? null : in.get(0)),
                FunctionEntry.scalar("json_valid")
                        .summary("Whether text is JSON.")
                        .example("json_valid('{a}')", "false")
                        .java("text: string -> boolean", in -> parse(in.get(0)) != null),
                FunctionEntry.scalar("json_object")
                        .summary("A JSON object of keys and values in turn.")
                        .example("json_object('id', 7, 'tags', json_array('a'))", "{\"id\":7,\"tags\":[\"a\"]}")
                        .build(
                                "[key: string], [value: any], [more: any...] -> string",
                                (call, in) -> withValues(call, inPairs(call, in, 0), JsonFunctions::object)),
                FunctionEntry.scalar("json_array")
                        .summary("A JSON array of the arguments.")
                        .example("json_array(1, 'a', null)", "[1,\"a\",null]")
                        .build(
                                "[values: any...] -> string",
                                (call, in) -> withValues(
                                        call, in, values -> Json.array().addAll(values))),
                FunctionEntry.scalar("json_array_length")
                        .summary("The number of elements of a JSON array; null for anything else.")
                        .example("json_array_length('[1, [2, 3]]')", "2")
                        .java(
                                "json: string -> integer",
                                in -> parse(in.get(0)) instanceof ArrayNode array
                                        ? (Object) (long) array.size()
                                        : null),
                FunctionEntry.scalar("json_keys")
                        .summary("The keys of a JSON object, as a JSON array; null for anything else.")
                        .example("json_keys('{\"a\": 1, \"b\": 2}')", "[\"a\",\"b\"]")
                        .java("json: string -> string", JsonFunctions::keys),
                FunctionEntry.scalar("json_extract")
                        .summary(
                                "The value at a path such as a.b, a{0}.b or a{}.b, where {} means every element and {'a.b'} is a key with a dot. A string comes without its quotes, and several paths give an array.")
                        .example("json_extract('{\"a\": {\"b\": \"x\"}}', 'a.b')", "x")
                        .example("json_extract('{\"a\": [{\"n\": 1}, {\"n\": 2}]}', 'a{}.n')", "[1,2]")
                        .example("json_extract('{\"host.name\": \"a1\"}', '{\"host.name\"}')", "a1")
                        .java(PATHS, JsonFunctions::extract),
                FunctionEntry.scalar("json_query")
                        .summary(
                                "As json_extract, but the value stays JSON, so a string keeps its quotes. In SQL, json->'key' is this, and json->>'key' is json_extract.")
                        .example("json_query('{\"a\": \"x\"}', 'a')", "\"x\"")
                        .java("json: string, path: string -> string", JsonFunctions::query),
                FunctionEntry.scalar("json_delete")
                        .summary("Removes what the paths reach.")
                        .example("json_delete('{\"a\": 1, \"b\": 2}', 'a')", "{\"b\":2}")
                        .java(PATHS, JsonFunctions::delete),
                FunctionEntry.scalar("json_set")
                        .summary("Sets the value at each path whose parent exists.")
                        .example("json_set('{\"a\": 1}', 'a', 2, 'b', 'x')", "{\"a\":2,\"b\":\"x\"}")
                        .build(CHANGES, (call, in) -> change(call, in, JsonPath.Place::set)),
                FunctionEntry.scalar("json_append")
                        .summary("Adds a value to the array at each path.")
                        .example("json_append('{\"a\": [1]}', 'a', 2)", "{\"a\":[1,2]}")
                        .build(CHANGES, (call, in) -> change(call, in, (place, value) -> add(place, List.of(value)))),
                FunctionEntry.scalar("json_extend")
                        .summary("As json_append, but an array, or text that spells one, adds its elements.")
                        .example("json_extend('{\"a\": [1]}', 'a', array(2, 3))", "{\"a\":[1,2,3]}")
                        .build(CHANGES, (call, in) -> change(call, in, (place, value) -> add(place, elements(value)))));
    }

    private static @Nullable JsonNode parse(Object text) {
        try {
            return Json.parse(text.toString());
        } catch (IOException e) {
            return null;
        }
    }

    private static @Nullable String keys(Arguments in) {
        if (!(parse(in.get(0)) instanceof ObjectNode object)) {
            return null;
        }
        ArrayNode keys = Json.array();
        object.fieldNames().forEachRemaining(keys::add);
        return Json.text(keys);
    }

    private static @Nullable String extract(Arguments in) {
        JsonNode root = parse(in.get(0));
        if (root == null) {
            return null;
        }
        ArrayNode found = Json.array();
        for (int i = 1; i < in.size(); i++) {
            found.add(JsonPath.parse(in.string(i)).read(root));
        }
        JsonNode result = found.size() == 1 ? found.get(0) : found;
        return result.isNull() ? null : textOf(result);
    }

    private static @Nullable String query(Arguments in) {
        JsonNode root = parse(in.get(0));
        JsonNode found = root == null ? null : JsonPath.parse(in.string(1)).read(root);
        return found == null ? null : Json.text(found);
    }

    private static @Nullable String delete(Arguments in) {
        JsonNode root = parse(in.get(0));
        if (root == null) {
            return null;
        }
        for (int i = 1; i < in.size(); i++) {
            List<JsonPath.Place> places = JsonPath.parse(in.string(i)).places(root);
            for (int last = places.size() - 1; last >= 0; last--) {
                places.get(last).remove();
            }
        }
        return Json.text(root);
    }

    private static JsonNode object(List<JsonNode> values) {
        ObjectNode object = Json.object();
        for (int i = 0; i < values.size(); i += 2) {
            if (values.get(i).isNull()) {
                throw QueryException.invalid("a key of json_object must not be null");
            }
            object.set(textOf(values.get(i)), values.get(i + 1));
        }
        return object;
    }

    private static Expr change(CallSite call, List<Expr> arguments, BiConsumer<JsonPath.Place, JsonNode> change) {
        return withValues(call, inPairs(call, arguments, 1), values -> {
            JsonNode root = values.get(0).isTextual() ? parse(values.get(0).textValue()) : values.get(0);
            for (int i = 1; i < values.size() && root != null; i += 2) {
                if (values.get(i).isNull()) {
                    return null;
                }
                for (JsonPath.Place place :
                        JsonPath.parse(textOf(values.get(i))).places(root)) {
                    change.accept(place, values.get(i + 1).deepCopy());
                }
            }
            return root;
        });
    }

    private static void add(JsonPath.Place place, Iterable<JsonNode> values) {
        if (place.value() instanceof ArrayNode array) {
            values.forEach(array::add);
        }
    }

    /** As the PPL manual shows, whole numbers in an array given as text are added as 1.0, 2.0 and so on. */
    private static Iterable<JsonNode> elements(JsonNode value) {
        if (value.isTextual() && parse(value.textValue()) instanceof ArrayNode spelt) {
            ArrayNode elements = Json.array();
            spelt.forEach(element -> elements.add(
                    element.isIntegralNumber()
                            ? new DecimalNode(element.decimalValue().setScale(1))
                            : element));
            return elements;
        }
        return value.isArray() ? value : List.of(value);
    }

    private static List<Expr> inPairs(CallSite call, List<Expr> arguments, int from) {
        if ((arguments.size() - from) % 2 != 0) {
            throw call.error(call.name() + " needs a value after each " + (from == 0 ? "key" : "path"), null);
        }
        return arguments;
    }

    /** A call of {@code code} on the arguments as JSON values. What json_object or json_array built is nested, not quoted. */
    private static Expr withValues(
            CallSite call, List<Expr> arguments, Function<List<JsonNode>, @Nullable JsonNode> code) {
        ValueText text = ValueText.plain(call.typing().zone());
        List<Boolean> nested = arguments.stream()
                .map(argument -> argument instanceof Expr.Call inner
                        && inner.routine().name().matches("json_(object|array) .*"))
                .toList();
        Routine routine = Routine.java(
                call.name() + " " + nested,
                in -> {
                    List<JsonNode> values = new ArrayList<>();
                    for (int i = 0; i < in.size(); i++) {
                        values.add(Objects.requireNonNullElse(
                                parse(nested.get(i) ? in.get(i) : text.json(in.nullable(i))), NullNode.getInstance()));
                    }
                    JsonNode result = code.apply(values);
                    return result == null || result.isNull() ? null : Json.text(result);
                },
                Routine.Trait.SEES_NULLS);
        return new Expr.Call(routine, arguments, Scalar.KEYWORD);
    }

    private static String textOf(JsonNode value) {
        return value.isTextual() ? value.textValue() : Json.text(value);
    }
}
