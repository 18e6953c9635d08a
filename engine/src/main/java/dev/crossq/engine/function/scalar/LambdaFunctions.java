package dev.crossq.engine.function.scalar;

import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.ast.Expression;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Functions that apply an expression to each element of an array. */
public final class LambdaFunctions {
    private LambdaFunctions() {}

    private static final Routine FILTER = Routine.sql("filter", "list_filter({0}, {1})");
    private static final Routine TRANSFORM = Routine.sql("transform", "list_transform({0}, {1})");
    private static final String TEST = "values: array, x -> condition -> ";

    public static List<FunctionEntry> entries() {
        return List.of(
                FunctionEntry.scalar("filter")
                        .summary("The elements that meet a condition.")
                        .example("filter(array(1, 5, 9), x -> x > 2)", "[5,9]")
                        .bind(TEST + "same", call -> filter(call, condition -> condition)),
                FunctionEntry.scalar("exists")
                        .summary("Whether some element meets a condition.")
                        .example("exists(array(1, 5), x -> x > 2)", "true")
                        .bind(TEST + "boolean", call -> Exprs.not(isEmpty(filter(call, condition -> condition)))),
                FunctionEntry.scalar("forall")
                        .summary("Whether every element meets a condition.")
                        .example("forall(array(1, 5), x -> x > 2)", "false")
                        .bind(
                                TEST + "boolean",
                                call -> isEmpty(
                                        filter(call, condition -> Exprs.not(Exprs.coalesce(condition, Exprs.FALSE))))),
                FunctionEntry.scalar("transform")
                        .summary("Applies a lambda to each element. A second parameter is the element's index, from 0.")
                        .example("transform(array(5, 6), (x, i) -> x * 10 + i)", "[50,61]")
                        .bind("values: array, (x, [index]) -> value -> array", call -> {
                            call.expectArguments(2, 2);
                            Expr array = Typing.elements(call.argument(0));
                            return transform(array, overElements(call, array));
                        }),
                FunctionEntry.scalar("mvmap")
                        .summary("Applies an expression to each element, for which the field's name stands.")
                        .example(
                                "source=novels | head 1 | eval a = array(1, 2), b = mvmap(a, a * 10) | fields b",
                                "[10,20]")
                        .bind("field: array, expression -> array", LambdaFunctions::map),
                FunctionEntry.scalar("mvfilter")
                        .summary("The elements of the field in a condition that meet it; null if none does.")
                        .example(
                                "source=novels | head 1 | eval a = array(1, 2, 3), b = mvfilter(a > 1) | fields b",
                                "[2,3]")
                        .bind("condition -> array", LambdaFunctions::filterField),
                FunctionEntry.scalar("reduce")
                        .summary(
                                "Folds the elements into one value, from a starting value. A last lambda may change the result.")
                        .example("reduce(array(1, 2, 3), 0, (sum, x) -> sum + x, sum -> sum * 10)", "60")
                        .bind(
                                "values: array, start: any, (so_far, x) -> value, [result -> value] -> any",
                                LambdaFunctions::reduce));
    }

    private static Expr isEmpty(Expr array) {
        return Routine.sql("isempty", "len({0}) = 0").call(Scalar.BOOLEAN, array);
    }

    private static Expr filter(CallSite call, UnaryOperator<Expr> keeps) {
        call.expectArguments(2, 2);
        Expr array = Typing.elements(call.argument(0));
        Expr.Lambda test = overElements(call, array);
        return FILTER.call(
                array.type(),
                array,
                new Expr.Lambda(test.parameters(), keeps.apply(call.typing().asCondition(test.body()))));
    }

    private static Expr transform(Expr array, Expr.Lambda change) {
        return TRANSFORM.call(new Type.Array(change.type()), array, change);
    }

    private static Expr map(CallSite call) {
        call.expectArguments(2, 2);
        Expression source = call.syntax(0);
        while (source instanceof Expression.Call inner && !inner.arguments().isEmpty()) {
            source = inner.arguments().get(0);
        }
        if (!(source instanceof Expression.Name field)) {
            throw call.error(
                    "the first argument of mvmap must name a field", "use transform(values, x -> …) for other arrays");
        }
        Expr array = Typing.elements(call.argument(0));
        return transform(
                array,
                call.lambda(List.of(field.path()), List.of(elementOf(array)), Objects.requireNonNull(call.syntax(1))));
    }

    private static Expr filterField(CallSite call) {
        call.expectArguments(1, 1);
        Expression condition = Objects.requireNonNull(call.syntax(0));
        Expression.Name field = condition
                .names()
                .findFirst()
                .orElseThrow(() -> call.error("the condition of mvfilter must name a field", null));
        Expression test = new Expression.Lambda(call.span(), List.of(field.path()), condition);
        return call.call(
                "mvappend", call.analyze(new Expression.Call(condition.span(), "filter", List.of(field, test))));
    }

    private static Expr reduce(CallSite call) {
        call.expectArguments(3, 4);
        Typing typing = call.typing();
        Expr array = Typing.elements(call.argument(0));
        Expr start = call.argument(1);
        // The running value needs a type that holds both the start and what a step makes of it.
        Type type = typing.commonType(List.of(
                start, lambda(call, 2, 2, start.type(), elementOf(array)).body()));
        Expr.Lambda step = lambda(call, 2, 2, type, elementOf(array));
        Expr folded = Routine.sql("reduce", "list_reduce({0}, {1}, {2})")
                .call(
                        type,
                        array,
                        new Expr.Lambda(step.parameters(), typing.coerce(step.body(), type)),
                        typing.coerce(start, type));
        if (call.size() == 3) {
            return folded;
        }
        Expr.Lambda finish = lambda(call, 3, 1, type);
        return Exprs.substitute(finish.body(), Map.of(finish.parameters().get(0), folded));
    }

    /** The second argument, over an element and perhaps its index, which DuckDB counts from 1. */
    private static Expr.Lambda overElements(CallSite call, Expr array) {
        Expr.Lambda lambda = lambda(call, 1, 1, elementOf(array), Scalar.INTEGER);
        if (lambda.parameters().size() == 1) {
            return lambda;
        }
        Column ordinal = Column.of("ordinal", Scalar.INTEGER);
        Expr index = Routine.sql("index", "{0} - 1").call(Scalar.INTEGER, ordinal.ref());
        return new Expr.Lambda(
                List.of(lambda.parameters().get(0), ordinal),
                Exprs.substitute(lambda.body(), Map.of(lambda.parameters().get(1), index)));
    }

    private static Expr.Lambda lambda(CallSite call, int index, int required, Type... types) {
        if (call.syntax(index) instanceof Expression.Lambda lambda
                && lambda.parameters().size() >= required
                && lambda.parameters().size() <= types.length) {
            return call.lambda(
                    lambda.parameters(),
                    List.of(types).subList(0, lambda.parameters().size()),
                    lambda.body());
        }
        throw call.error(
                "argument " + (index + 1) + " of " + call.name() + " must be a lambda",
                required == 1 ? "write x -> …" : "write (so_far, x) -> …");
    }

    private static Type elementOf(Expr array) {
        return ((Type.Array) array.type()).element();
    }
}
