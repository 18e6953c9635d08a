package dev.crossq.engine.function.scalar;

import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.plan.Arguments;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Builds and takes apart arrays. A field stands for the array of its values. */
public final class CollectionFunctions {
    private CollectionFunctions() {}

    public static List<FunctionEntry> entries() {
        return List.of(
                FunctionEntry.scalar("array")
                        .summary("An array of the arguments, in their common type.")
                        .example("array(1, 2)", "[1,2]")
                        .example("array(1, 'b')", "[\"1\",\"b\"]")
                        .sql("[values: T...] -> array<T>", "list_value({*})"),
                FunctionEntry.scalar("array_length", "mvcount", "cardinality")
                        .summary("The number of elements.")
                        .example("array_length(array(4, 5))", "2")
                        .sql("values: array -> integer", "len({0})"),
                FunctionEntry.scalar("array_contains")
                        .summary("Whether an array has an element.")
                        .example("array_contains(array(4, 5), 5)", "true")
                        .sql("values: array<T>, element: T -> boolean", "list_contains({0}, {1})"),
                FunctionEntry.scalar("split")
                        .summary("The pieces of text between separators. An empty separator gives the characters.")
                        .example("split('a,b', ',')", "[\"a\",\"b\"]")
                        .sql(
                                "text: string, separator: string -> array<string>",
                                "CASE WHEN {0} = '' THEN [] WHEN {1} IS NOT NULL THEN string_split({0}, {1}) END"),
                FunctionEntry.scalar("mvjoin", "array_join")
                        .summary("Joins the elements that are not null, with a separator between them.")
                        .example("mvjoin(array('a', null, 'b'), '-')", "a-b")
                        .build(
                                "values: array<string>, separator: string -> string",
                                (call, in) -> new Expr.Call(
                                        Exprs.valueOf(in.get(1)) != null
                                                ? Routine.sql(
                                                        "mvjoin",
                                                        "array_to_string(list_filter({0}, lambda part: part IS NOT NULL), {1})")
                                                : Routine.java("mvjoin by row", CollectionFunctions::join),
                                        in,
                                        Scalar.KEYWORD)),
                FunctionEntry.scalar("mvappend")
                        .summary("One array of all the values and elements that are not null; null if there are none.")
                        .example("mvappend(1, array(2, 3), null)", "[1,2,3]")
                        .example("mvappend(1, 'b')", "[1,\"b\"]")
                        .build("values: array... -> array", CollectionFunctions::append),
                FunctionEntry.scalar("mvdedup", "array_distinct")
                        .summary("The first of each element, without nulls.")
                        .example("mvdedup(array(2, 1, 2))", "[2,1]")
                        .java(
                                "values: array -> same",
                                in -> in.list(0).stream()
                                        .filter(Objects::nonNull)
                                        .distinct()
                                        .toList()),
                FunctionEntry.scalar("mvsort", "array_sort")
                        .summary("The elements in ascending order.")
                        .example("mvsort(array(2, 3, 1))", "[1,2,3]")
                        .sql("values: array -> same", "list_sort({0}, 'ASC', 'NULLS FIRST')"),
                FunctionEntry.scalar("mvindex")
                        .summary(
                                "The element at an index, or those from one index through another. Indexes count from 0, or back from -1.")
                        .example("mvindex(array('a', 'b', 'c'), -1)", "c")
                        .example("mvindex(array(4, 5, 6), 0, 1)", "[4,5]")
                        .sql(
                                "values: array, index: long -> element",
                                "list_extract({0}, {1} + CAST({1} >= 0 AS INTEGER))")
                        .sql(
                                "values: array, first: long, last: long -> same",
                                "list_slice({0}, {1} + CAST({1} >= 0 AS INTEGER), {2} + CAST({2} >= 0 AS INTEGER))"),
                FunctionEntry.scalar("mvzip")
                        .summary(
                                "Joins two arrays pair by pair, as far as the shorter goes. The separator is a comma unless given.")
                        .example("mvzip(array('a', 'b'), array(1, 2), ':')", "[\"a:1\",\"b:2\"]")
                        .java(
                                "left: array<string>, right: array<string>, [separator: string] -> array<string>",
                                CollectionFunctions::zip));
    }

    private static String join(Arguments in) {
        return in.list(0).stream()
                .filter(Objects::nonNull)
                .map(Object::toString)
                .collect(Collectors.joining(in.string(1)));
    }

    private static List<String> zip(Arguments in) {
        String separator = in.size() > 2 ? in.string(2) : ",";
        return IntStream.range(0, Math.min(in.list(0).size(), in.list(1).size()))
                .mapToObj(i -> Objects.toString(in.list(0).get(i), "")
                        + separator
                        + Objects.toString(in.list(1).get(i), ""))
                .toList();
    }

    /** Elements with no common type each keep their own, as JSON. */
    private static Expr append(CallSite call, List<Expr> arrays) {
        Type element = Scalar.NULL;
        for (Expr array : arrays) {
            element = Objects.requireNonNullElse(
                    Types.widen(element, ((Type.Array) array.type()).element()), Type.Document.JSON);
        }
        Type type = new Type.Array(element);
        return new Expr.Call(
                Routine.sql(
                        "mvappend", "nullif(list_filter(list_concat({*}), lambda element: element IS NOT NULL), [])"),
                arrays.stream().map(array -> call.typing().coerce(array, type)).toList(),
                type);
    }
}
