package dev.crossq.engine.function.scalar;

import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.Comparisons;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.function.time.RelativeTime;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.Language;
import java.util.List;
import java.util.stream.IntStream;

/** Tests for null and choices between values, lowered to expressions that pushdown knows. */
public final class ConditionFunctions {
    private ConditionFunctions() {}

    public static List<FunctionEntry> entries() {
        return List.of(
                FunctionEntry.scalar("isnull")
                        .summary("Whether a value is null or missing.")
                        .example("isnull(1 / 0)", "true")
                        .build("value: any -> boolean", (call, in) -> new Expr.IsNull(in.get(0))),
                FunctionEntry.scalar("isnotnull", "ispresent")
                        .summary("Whether there is a value.")
                        .example("isnotnull('')", "true")
                        .build("value: any -> boolean", (call, in) -> Exprs.notNull(in.get(0))),
                FunctionEntry.scalar("isempty")
                        .summary("Whether a value is null, empty text or an empty array.")
                        .example("isempty(' ')", "false")
                        .example("isempty(array())", "true")
                        .build(
                                "value: any -> boolean",
                                (call, in) -> Exprs.or(new Expr.IsNull(in.get(0)), isEmpty(call, in.get(0)))),
                FunctionEntry.scalar("isblank")
                        .summary("Whether text is null, empty or only white space.")
                        .example("isblank(' ')", "true")
                        .sql("text: string -> boolean", "coalesce(regexp_full_match({0}, '[\\s\\pZ]*'), true)"),
                FunctionEntry.scalar("if", "iif")
                        .summary("One value where a condition is true, and another where it is false or null.")
                        .example("if(2 > 1, 'yes', 'no')", "yes")
                        .build(
                                "condition: any, then: T, otherwise: T -> T",
                                (call, in) -> Exprs.ifElse(call.typing().asCondition(in.get(0)), in.get(1), in.get(2))),
                FunctionEntry.scalar("coalesce")
                        .summary("The first value that is not null. A field that does not exist counts as null.")
                        .example("coalesce(null, 7, 8)", "7")
                        .bind("values: T... -> T", ConditionFunctions::coalesce),
                FunctionEntry.scalar("ifnull", "nvl")
                        .summary("A value, or a fallback if it is null.")
                        .example("ifnull(1 / 0, -1)", "-1")
                        .build("value: T, fallback: T -> T", (call, in) -> Exprs.coalesce(in.get(0), in.get(1))),
                FunctionEntry.scalar("nullif")
                        .summary("A value, or null if it equals another.")
                        .example("nullif('-', '-')", "null")
                        .build(
                                "value: any, other: any -> same",
                                (call, in) -> Exprs.ifElse(
                                        new Comparisons(call.typing()).compare(Comparison.EQUAL, in.get(0), in.get(1)),
                                        Exprs.nullOf(in.get(0).type()),
                                        in.get(0))),
                FunctionEntry.scalar("like")
                        .summary(
                                "Whether the whole text fits a pattern, in which % is any run of characters and _ is one. Case is ignored unless asked for.")
                        .example("like('Timeout', 'time%')", "true")
                        .example("like('Timeout', 'time%', true)", "false")
                        .build(
                                "text: any, pattern: string, [case_sensitive: const boolean] -> boolean",
                                (call, in) -> new Comparisons(call.typing())
                                        .like(
                                                in.get(0),
                                                in.get(1),
                                                '\\',
                                                in.size() < 3 || !in.get(2).equals(Exprs.TRUE))),
                FunctionEntry.scalar("ilike")
                        .summary("As like, always ignoring case.")
                        .example("ilike('Timeout', '_IME%')", "true")
                        .build(
                                "text: any, pattern: string -> boolean",
                                (call, in) -> call.call("like", in.get(0), in.get(1))),
                sinceOrUntil("earliest", "after", Comparison.GREATER_OR_EQUAL)
                        .example("earliest('-1d@d', now())", "true"),
                sinceOrUntil("latest", "before", Comparison.LESS_OR_EQUAL).example("latest('-15m', now())", "false"),
                FunctionEntry.scalar("eval")
                        .only(Language.PPL)
                        .summary(
                                "Inside an aggregate, 1 where a condition holds and null elsewhere. Any other value stays as it is.")
                        .example("source=novels | stats count(eval(year > 1850))", "3")
                        .build(
                                "value: any -> any",
                                (call, in) -> in.get(0).type() == Scalar.BOOLEAN
                                        ? Exprs.ifElse(in.get(0), Exprs.literal(1L), Exprs.nullOf(Scalar.LONG))
                                        : in.get(0)));
    }

    private static FunctionEntry sinceOrUntil(String name, String side, Comparison comparison) {
        return FunctionEntry.scalar(name)
                .only(Language.PPL)
                .summary("Whether a time is at or " + side
                        + " a bound: now, a date and time, or offsets with an optional rounding, such as -7d@d.")
                .build(
                        "bound: const string, time: instant -> boolean",
                        (call, in) -> new Comparisons(call.typing())
                                .compare(
                                        comparison,
                                        in.get(1),
                                        new Expr.Literal(
                                                RelativeTime.parse(
                                                        call.text(0),
                                                        call.typing().conversions()),
                                                Scalar.TIMESTAMP)));
    }

    private static Expr isEmpty(CallSite call, Expr value) {
        if (value.type() instanceof Type.Array) {
            return Routine.sql("isempty", "len({0}) = 0").call(Scalar.BOOLEAN, value);
        }
        return value.type().isString()
                ? new Comparisons(call.typing()).compare(Comparison.EQUAL, value, Exprs.literal(""))
                : Exprs.FALSE;
    }

    private static Expr coalesce(CallSite call) {
        call.expectArguments(1, Integer.MAX_VALUE);
        List<Expr> values = IntStream.range(0, call.size())
                .mapToObj(i -> call.argumentOrNull(i))
                .toList();
        return Exprs.coalesce(call.typing().unify(values).toArray(Expr[]::new));
    }
}
