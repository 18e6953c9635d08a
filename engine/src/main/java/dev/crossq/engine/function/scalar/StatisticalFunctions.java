package dev.crossq.engine.function.scalar;

import dev.crossq.engine.function.Arithmetic;
import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.Language;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Statistics of a call's own arguments, as opposed to those of many rows. */
public final class StatisticalFunctions {
    private StatisticalFunctions() {}

    public static List<FunctionEntry> entries() {
        return List.of(
                FunctionEntry.scalar("greatest")
                        .summary("The greatest argument that is not null. Any text is greater than any number.")
                        .example("greatest(3, null, 8)", "8")
                        .example("greatest(99, 'a')", "a")
                        .build("values: any... -> any", (call, in) -> extreme(call, "greatest", in, Type::isString)),
                FunctionEntry.scalar("least")
                        .summary("The least argument that is not null. Any number is less than any text.")
                        .example("least(3, 2.5)", "2.5")
                        .build("values: any... -> any", (call, in) -> extreme(call, "least", in, Type::isNumeric)),
                shortName(Language.PPL, "max", "greatest", "values: any...", "8"),
                shortName(Language.PPL, "min", "least", "values: any...", "3"),
                shortName(Language.SQL, "max", "greatest", "first: any, more: any...", "8"),
                shortName(Language.SQL, "min", "least", "first: any, more: any...", "3"),
                FunctionEntry.scalar("sum")
                        .only(Language.PPL)
                        .summary("Adds its arguments; null if any is null.")
                        .example("sum(1, 2, 4)", "7")
                        .build("values: number... -> number", StatisticalFunctions::sum),
                FunctionEntry.scalar("avg")
                        .only(Language.PPL)
                        .summary("The mean of its arguments; null if any is null.")
                        .example("avg(1, 2)", "1.5")
                        .build(
                                "values: double... -> double",
                                (call, in) -> new Arithmetic(call.typing())
                                        .divide(sum(call, in), Exprs.literal((double) in.size()))));
    }

    /** In SQL, one argument always makes it the aggregate. */
    private static FunctionEntry shortName(
            Language language, String name, String meaning, String parameters, String result) {
        return FunctionEntry.scalar(name)
                .only(language)
                .summary("As " + meaning + ".")
                .example(name + "(3, 8)", result)
                .build(parameters + " -> any", (call, in) -> call.call(meaning, in.toArray(Expr[]::new)));
    }

    private static Expr sum(CallSite call, List<Expr> values) {
        return values.stream().reduce(new Arithmetic(call.typing())::add).orElseThrow();
    }

    /** Where text meets numbers, the kind that {@code wins} decides unless all of its values are null. */
    private static Expr extreme(CallSite call, String name, List<Expr> arguments, Predicate<Type> wins) {
        Typing typing = call.typing();
        List<Expr> values = arguments.stream().map(Typing::spread).toList();
        Function<List<Expr>, Expr> among =
                some -> new Expr.Call(Routine.sql(name, name + "({*})"), typing.unify(some), typing.commonType(some));
        if (values.stream().noneMatch(value -> value.type().isString())
                || values.stream().noneMatch(value -> value.type().isNumeric())) {
            return among.apply(values);
        }
        List<Expr> winners =
                values.stream().filter(value -> wins.test(value.type())).toList();
        if (winners.stream().anyMatch(value -> Exprs.valueOf(value) != null)) {
            return among.apply(winners);
        }
        List<Expr> others =
                values.stream().filter(value -> !wins.test(value.type())).toList();
        return Exprs.coalesce(
                typing.coerce(among.apply(winners), Type.Document.JSON),
                typing.coerce(among.apply(others), Type.Document.JSON));
    }
}
