package dev.crossq.engine.function.aggregate;

import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.function.scalar.CollectionFunctions;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.util.List;

/** Aggregates that pick or gather values. All of them pass over nulls. */
public final class CollectingFunctions {
    private CollectingFunctions() {}

    private static final Routine.Trait[] IN_ORDER = {Routine.Trait.ORDERED, Routine.Trait.SKIPS_NULLS};

    private static final long DEFAULT_TAKE = 10;
    private static final long MOST_TOP = 100_000;

    public static List<FunctionEntry> entries() {
        return List.of(
                FunctionEntry.aggregate("first", "any_value")
                        .summary("The first value that is not null.")
                        .example("source=novels | stats first(pages)", "400")
                        .build(
                                "value: any -> same",
                                (call, in) -> call.aggregate(
                                        Routines.FIRST, in, in.get(0).type())),
                FunctionEntry.aggregate("last")
                        .summary("The last value that is not null.")
                        .example("source=novels | stats last(pages)", "250")
                        .build(
                                "value: any -> same",
                                (call, in) ->
                                        call.aggregate(last(call), in, in.get(0).type())),
                byTime("earliest min_by arg_min", Routines.AT_LEAST_KEY, "least", "Emma"),
                byTime("latest max_by arg_max", Routines.AT_GREATEST_KEY, "greatest", "The War of the Worlds"),
                FunctionEntry.aggregate("take")
                        .summary("The first values, ten unless told.")
                        .example("source=novels | stats take(year, 2)", "[1815,1817]")
                        .build("value: any, [count: const long] -> array<same>", CollectingFunctions::take),
                FunctionEntry.aggregate("top")
                        .summary(
                                "So many of the least values, or with DESC the greatest; or the outputs of their rows. A single one is no array.")
                        .example(
                                "FROM novels | STATS TOP(year, 2, \"desc\", title)",
                                "[\"The War of the Worlds\",\"Dracula\"]")
                        .build(
                                "value: any, count: const long, [order: word], [output: any] -> same",
                                CollectingFunctions::top),
                FunctionEntry.aggregate("mode")
                        .summary("The most frequent value, and of several the least.")
                        .example("SELECT mode(author) FROM novels", "Austen")
                        .with(Routine.Trait.SKIPS_NULLS)
                        .sql("value: any -> same", "list_aggregate(list_sort(list({distinct}{0}){tail}), 'mode')"),
                FunctionEntry.aggregate("list")
                        .summary("All the values as text, in their order.")
                        .example("source=novels | stats list(pages)", "[\"400\",\"250\",\"100\",\"250\"]")
                        .with(IN_ORDER)
                        .sql("value: string -> array<string>", "coalesce(list({distinct}{0}{order}){tail}, [])"),
                FunctionEntry.aggregate("values")
                        .summary("The distinct values as text, sorted.")
                        .example("source=novels | stats values(author)", "[\"Austen\",\"Stoker\",\"Wells\"]")
                        .with(Routine.Trait.SKIPS_NULLS, Routine.Trait.IGNORES_DUPLICATES)
                        .sql("value: string -> array<string>", "coalesce(list_sort(list(DISTINCT {0}){tail}), [])"),
                FunctionEntry.aggregate("array_agg")
                        .summary("All the values, in their order; null if there are none.")
                        .example("SELECT array_agg(pages) FROM novels", "[400,250,100,250]")
                        .build("value: any -> array<same>", CollectingFunctions::gather),
                FunctionEntry.aggregate("string_agg", "group_concat", "listagg")
                        .summary("Joins the values in their order, or sorted if DISTINCT, with commas unless told.")
                        .example("SELECT string_agg(pages, '+') FROM novels", "400+250+100+250")
                        .build("value: any, [separator: const string] -> string", CollectingFunctions::join),
                FunctionEntry.aggregate("bool_and", "every")
                        .summary("Whether a condition holds in every row where it is known.")
                        .example("SELECT bool_and(pages > 50) FROM novels", "true")
                        .with(Routine.Trait.IGNORES_DUPLICATES)
                        .sql("condition: boolean -> boolean", "bool_and({0})"),
                FunctionEntry.aggregate("bool_or")
                        .summary("Whether a condition holds in some row.")
                        .example("SELECT bool_or(year > 1900) FROM novels", "false")
                        .with(Routine.Trait.IGNORES_DUPLICATES)
                        .sql("condition: boolean -> boolean", "bool_or({0})"));
    }

    private static FunctionEntry byTime(String spellings, Routine routine, String end, String result) {
        FunctionEntry entry = FunctionEntry.aggregate(spellings.split(" ", -1));
        return entry.summary("The value in the row with the " + end + " key, which is @timestamp unless given.")
                .example("source=novels | stats " + entry.name() + "(title, year)", result)
                .build("value: any, [key: any] -> same", (call, in) -> {
                    Expr key = in.size() > 1 ? in.get(1) : call.field(call.timeField());
                    if (key == null) {
                        throw call.error(
                                call.name() + " needs a time field here, since there is no " + call.timeField(),
                                "write " + call.name() + "(field, time)");
                    }
                    return call.aggregate(
                            routine, List.of(in.get(0), key), in.get(0).type());
                });
    }

    /** Over a window, DuckDB's last takes no filter. */
    private static Routine last(CallSite call) {
        return call.isOverWindow()
                ? Routine.sql(
                        "window last",
                        "last_value({0}{order} IGNORE NULLS){tail}",
                        Routine.Trait.ORDERED,
                        Routine.Trait.PASSES_ARRAYS)
                : Routines.LAST;
    }

    private static Expr gather(CallSite call, List<Expr> in) {
        return call.aggregate(
                Routine.sql("array_agg", "list({distinct}{0}{order}){tail}", IN_ORDER),
                in,
                new Type.Array(in.get(0).type()));
    }

    /** Other values become text only once they are gathered, so that DISTINCT sorts 9 before 10. */
    private static Expr join(CallSite call, List<Expr> in) {
        Expr value = Typing.spread(in.get(0));
        Expr separator = in.size() > 1 ? in.get(1) : Exprs.literal(",");
        return value.type().isString()
                ? call.aggregate(
                        Routine.sql("string_agg", "string_agg({distinct}{0}, {1}{order}){tail}", IN_ORDER),
                        List.of(value, separator),
                        Scalar.KEYWORD)
                : call.call("mvjoin", gather(call, List.of(value)), separator);
    }

    private static Expr top(CallSite call, List<Expr> in) {
        if (!(Exprs.valueOf(in.get(1)) instanceof Long count) || count < 1 || count > MOST_TOP) {
            throw call.error("top needs a count from 1 to " + MOST_TOP, null);
        }
        String end = in.size() > 2 && CollectionFunctions.descends(call, in.get(2)) ? "max" : "min";
        Expr value = Typing.spread(in.get(0));
        Expr output = in.size() > 3 ? Typing.spread(in.get(3)) : value;
        return new Expr.Spread(
                in.size() > 3
                        ? call.aggregate(
                                Routine.sql("outputs of " + end, "arg_" + end + "({0}, {1}, {2})"),
                                List.of(output, value, in.get(1)),
                                new Type.Array(output.type()))
                        : call.aggregate(
                                Routine.sql("values of " + end, end + "({0}, {1})"),
                                List.of(value, in.get(1)),
                                new Type.Array(value.type())));
    }

    private static Expr take(CallSite call, List<Expr> in) {
        Expr count = in.size() > 1 ? in.get(1) : Exprs.literal(DEFAULT_TAKE);
        if (!(Exprs.valueOf(count) instanceof Long most) || most < 0) {
            throw call.error("take needs a count of 0 or more", null);
        }
        return call.aggregate(
                Routine.sql(
                        "take",
                        "coalesce(list_slice(list({distinct}{0}{order}){tail}, 1, {1}), [])",
                        Routine.Trait.ORDERED,
                        Routine.Trait.SKIPS_NULLS,
                        Routine.Trait.TAKES_FIRST_VALUES),
                List.of(in.get(0), count),
                new Type.Array(in.get(0).type()));
    }
}
