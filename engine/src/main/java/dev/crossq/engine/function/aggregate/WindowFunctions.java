package dev.crossq.engine.function.aggregate;

import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.type.Scalar;
import java.util.List;

/** Functions of a row's place among the others of its partition. */
public final class WindowFunctions {
    private static final Routine.Trait[] PICKS = {Routine.Trait.ORDERED, Routine.Trait.PASSES_ARRAYS};

    private WindowFunctions() {}

    public static List<FunctionEntry> entries() {
        return List.of(
                FunctionEntry.window("row_number")
                        .summary("Numbers the rows of a partition from 1.")
                        .example(over("row_number()", "year"), "1, 2, 3, 4, 5")
                        .build("-> long", (call, in) -> call.aggregate(Routines.ROW_NUMBER, in, Scalar.LONG)),
                ranking(
                        "rank",
                        "long",
                        "1 more than the rows that sort before this one, so ties leave gaps.",
                        "1, 1, 4, 3, 4"),
                ranking("dense_rank", "long", "As rank, with no gaps.", "1, 1, 3, 2, 3"),
                ranking("percent_rank", "double", "The rank on a scale from 0 to 1.", "0.0, 0.0, 0.75, 0.5, 0.75"),
                ranking(
                        "cume_dist",
                        "double",
                        "The share of rows that sort before or with this one.",
                        "0.4, 0.4, 1.0, 0.6, 1.0"),
                FunctionEntry.window("ntile")
                        .summary("Deals the rows into so many groups of near equal size, and gives the group's number.")
                        .example(over("ntile(2)", "year"), "1, 1, 1, 2, 2")
                        .build(
                                "groups: const long -> long",
                                (call, in) -> call.aggregate(
                                        Routine.sql("ntile", "ntile({0})", Routine.Trait.ORDERED),
                                        List.of(aboveZero(call, in.get(0))),
                                        Scalar.LONG)),
                offset("lag", "before", "null, 1815, 1817, 1895, 1897"),
                offset("lead", "after", "1817, 1895, 1897, 1898, null"),
                FunctionEntry.window("first_value")
                        .summary("The value in the first row of the frame.")
                        .example(over("first_value(year)", "year DESC"), "1898, 1898, 1898, 1898, 1898")
                        .build("value: any -> same", (call, in) -> pick(call, in, "{0}{order}")),
                FunctionEntry.window("last_value")
                        .summary(
                                "The value in the last row of the frame, which by default ends with the current row's ties.")
                        .example(over("last_value(year)", "author"), "1817, 1817, 1898, 1897, 1898")
                        .build("value: any -> same", (call, in) -> pick(call, in, "{0}{order}")),
                FunctionEntry.window("nth_value")
                        .summary("The value in the nth row of the frame, counting from 1.")
                        .example(over("nth_value(year, 2)", "year"), "null, 1817, 1817, 1817, 1817")
                        .build(
                                "value: any, n: const long -> same",
                                (call, in) ->
                                        pick(call, List.of(in.get(0), aboveZero(call, in.get(1))), "{*}{order}")));
    }

    /** A call of DuckDB's function of the same name, which gives the first argument of another row. */
    private static Expr pick(CallSite call, List<Expr> in, String arguments) {
        String nulls = call.ignoresNulls() ? " IGNORE NULLS" : "";
        return call.aggregate(
                Routine.sql(call.name() + nulls, call.name() + "(" + arguments + nulls + "){tail}", PICKS),
                in,
                in.get(0).type());
    }

    private static String over(String call, String order) {
        return "SELECT " + call + " OVER (ORDER BY " + order + ") FROM novels ORDER BY year";
    }

    private static FunctionEntry ranking(String name, String type, String summary, String result) {
        return FunctionEntry.window(name)
                .summary(summary)
                .example(over(name + "()", "author"), result)
                .sql("-> " + type, name + "()");
    }

    private static FunctionEntry offset(String name, String side, String result) {
        return FunctionEntry.window(name)
                .summary("The value so many rows " + side
                        + " this one (1 unless told), or a default where there is no such row.")
                .example(over(name + "(year)", "year"), result)
                .build("value: T, [rows: long], [default: T] -> T", (call, in) -> pick(call, in, "{*}"));
    }

    private static Expr aboveZero(CallSite call, Expr number) {
        if (!(Exprs.valueOf(number) instanceof Long value) || value <= 0) {
            throw call.error(call.name() + " needs a number above zero", null);
        }
        return number;
    }
}
