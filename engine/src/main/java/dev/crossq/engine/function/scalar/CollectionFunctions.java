package dev.crossq.engine.function.scalar;

import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.Arguments;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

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
                FunctionEntry.scalar("contains")
                        .summary("Whether text has a part, in the same case, or an array an element.")
                        .example("contains('checkout', 'out')", "true")
                        .bind("whole: any, part: any -> boolean", CollectionFunctions::contains),
                FunctionEntry.scalar("len")
                        .summary("The number of characters of text, or of elements of an array that a function made.")
                        .example("len('café')", "4")
                        .build(
                                "value: any -> integer",
                                (call, in) -> call.call(
                                        in.get(0).type() instanceof Type.Array ? "array_length" : "char_length",
                                        in.get(0))),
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
                        .summary("The elements in ascending order, or with DESC descending.")
                        .example("mvsort(array(2, 3, 1))", "[1,2,3]")
                        .sql("values: array -> same", "list_sort({0}, 'ASC', 'NULLS FIRST')")
                        .build("values: array, order: word -> same", (call, in) -> {
                            Expr sorted = call.call("mvsort", in.get(0));
                            return descends(call, in.get(1)) ? call.call("array_reverse", sorted) : sorted;
                        }),
                FunctionEntry.scalar("array_reverse")
                        .summary("The elements, last to first.")
                        .example("array_reverse(array(1, 2))", "[2,1]")
                        .sql("values: array -> same", "list_reverse({0})"),
                FunctionEntry.scalar("array_unwrap")
                        .summary("An array as a field would hold it: null for no elements, and a single one by itself.")
                        .example("array_unwrap(array(7))", "7")
                        .build("values: array -> element", (call, in) -> Typing.spread(in.get(0))),
                FunctionEntry.scalar("array_min")
                        .summary("The least element.")
                        .example("array_min(array(5, 4))", "4")
                        .sql("values: array -> element", "list_min({0})"),
                FunctionEntry.scalar("array_max")
                        .summary("The greatest element.")
                        .example("array_max(array(5, 4))", "5")
                        .sql("values: array -> element", "list_max({0})"),
                FunctionEntry.scalar("array_sum")
                        .summary("The sum of the elements.")
                        .example("array_sum(array(5, 4))", "9")
                        .build(
                                "values: array<number> -> number",
                                (call, in) -> Routine.sql("array_sum", "list_sum({0})")
                                        .call(
                                                Routines.sumType(
                                                        Typing.spread(in.get(0)).type()),
                                                in.get(0))),
                FunctionEntry.scalar("array_avg")
                        .summary("The mean of the elements.")
                        .example("array_avg(array(5, 4))", "4.5")
                        .sql("values: array<number> -> double", "list_avg({0})"),
                FunctionEntry.scalar("array_percentile")
                        .summary(
                                "A percentile of the elements, between the two nearest. That of whole numbers is rounded down.")
                        .example("array_percentile(array(1.0, 2.0), 50)", "1.5")
                        .build(
                                "values: array<number>, percent: const double -> element",
                                CollectionFunctions::percentile),
                FunctionEntry.scalar("array_intersect")
                        .summary("The distinct elements that another array has too.")
                        .example("array_intersect(array(1, 2, 2), array(2, 3))", "[2]")
                        .java(
                                "values: array<T>, others: array<T> -> same",
                                in -> in.list(0).stream()
                                        .filter(Objects::nonNull)
                                        .distinct()
                                        .filter(new HashSet<Object>(in.list(1))::contains)
                                        .toList()),
                FunctionEntry.scalar("array_except")
                        .summary("The distinct elements that another array lacks. A null one lacks all.")
                        .example("array_except(array(1, 1, 2), array(2))", "[1]")
                        .with(Routine.Trait.SEES_NULLS)
                        .java("values: array<T>, others: array<T> -> same", CollectionFunctions::except),
                FunctionEntry.scalar("array_zip")
                        .summary("As mvzip, but the rest of the longer array stays as it is.")
                        .example("array_zip(array('a', 'b'), array('x'), ':')", "[\"a:x\",\"b\"]")
                        .sql(
                                "left: array<string>, right: array<string>, separator: string -> array<string>",
                                "list_transform(list_zip({0}, {1}), lambda pair: concat_ws({2}, pair[1], pair[2]))"),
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

    /** Whether a word asks for descending order. */
    public static boolean descends(CallSite call, Expr order) {
        return switch (String.valueOf(Exprs.valueOf(order))) {
            case "ASC" -> false;
            case "DESC" -> true;
            default -> throw call.error("the order of " + call.name() + " must be ASC or DESC", null);
        };
    }

    /** No mapping says which fields hold arrays, so a text field is searched for the part in each of its values. */
    private static Expr contains(CallSite call) {
        call.expectArguments(2, 2);
        Expr whole = call.argument(0);
        if (!whole.type().isString()) {
            return call.call("array_contains", whole, call.argument(1));
        }
        return StringFunctions.hasPart(
                call, List.of(whole, call.typing().coerce(call.argument(1), Scalar.KEYWORD)), "contains", "%", "%");
    }

    private static Expr percentile(CallSite call, List<Expr> in) {
        if (!(Exprs.valueOf(in.get(1)) instanceof Double percent && percent >= 0 && percent <= 100)) {
            throw call.error("a percentile must be between 0 and 100", null);
        }
        Type element = Typing.spread(in.get(0)).type();
        String sql = "list_aggregate({0}, 'quantile_cont', " + percent / 100 + ")";
        return Routine.sql(
                        "array_percentile " + percent + " " + element,
                        element.isIntegral() ? "floor(" + sql + ")" : sql)
                .call(element, in.get(0));
    }

    private static @Nullable List<?> except(Arguments in) {
        Set<Object> others = in.nullable(1) == null ? Set.of() : new HashSet<>(in.list(1));
        return in.nullable(0) == null
                ? null
                : in.list(0).stream()
                        .filter(Objects::nonNull)
                        .distinct()
                        .filter(element -> !others.contains(element))
                        .toList();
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
