package dev.crossq.engine.function.scalar;

import dev.crossq.engine.function.Arithmetic;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Types;
import dev.crossq.grammar.Dialect;
import java.util.List;
import java.util.Random;

/** Arithmetic, powers, logarithms and angles. An argument outside a function's domain gives null. */
public final class MathFunctions {
    private MathFunctions() {}

    private static final String OF_DOUBLE = "x: double -> double";

    public static List<FunctionEntry> entries() {
        return List.of(
                FunctionEntry.scalar("abs")
                        .summary("A number without its sign.")
                        .example("abs(-4)", "4")
                        .sql("x: number -> same", "abs({0})"),
                FunctionEntry.scalar("sign", "signum")
                        .summary("-1, 0 or 1, for a number below, at or above zero. In PPL it has the number's type.")
                        .example("sign(-12)", "-1")
                        .build(
                                "x: number -> integer",
                                (call, in) -> Routine.sql("sign", "sign({0})")
                                        .call(
                                                !call.dialect().has(Dialect.Trait.SQL_NUMERIC_RESULTS)
                                                                && Types.isFloating(in.get(0)
                                                                        .type())
                                                        ? in.get(0).type()
                                                        : Scalar.INTEGER,
                                                in.get(0))),
                operator("add", "x + y.", "9", Arithmetic::add),
                operator("subtract", "x - y.", "5", Arithmetic::subtract),
                operator("multiply", "x * y.", "14", Arithmetic::multiply),
                operator("divide", "x / y, which is whole for integers and null if y is 0.", "3", Arithmetic::divide),
                operator(
                        "mod modulus",
                        "The remainder of x / y, with the sign of x; null if y is 0.",
                        "1",
                        Arithmetic::modulo),
                FunctionEntry.scalar("sqrt")
                        .summary("The square root; null below zero.")
                        .example("sqrt(2.25)", "1.5")
                        .sql(OF_DOUBLE, "CASE WHEN {0} >= 0 THEN sqrt({0}) END"),
                FunctionEntry.scalar("cbrt")
                        .summary("The cube root.")
                        .example("cbrt(-27)", "-3.0")
                        .java(OF_DOUBLE, in -> StrictMath.cbrt(in.real(0))),
                FunctionEntry.scalar("pow", "power")
                        .summary("x to the power of y; null if that is no finite real number.")
                        .example("pow(2, 10)", "1024.0")
                        .example("pow(-8, 0.5)", "null")
                        .sql(
                                "x: double, y: double -> double",
                                "CASE WHEN isfinite(pow({0}, {1})) THEN pow({0}, {1}) END"),
                plain("exp", "e to the power of x.", "exp(0)", "1.0"),
                FunctionEntry.scalar("expm1")
                        .summary("exp(x) - 1, precise for x near zero.")
                        .example("expm1(1e-20)", "1.0E-20")
                        .java(OF_DOUBLE, in -> StrictMath.expm1(in.real(0))),
                logarithm("ln", "e", "ln(e())", "1.0"),
                logarithm("log2", "2", "log2(1024)", "10.0"),
                logarithm("log10", "10", "log10(1000)", "3.0"),
                FunctionEntry.scalar("log")
                        .summary(
                                "The logarithm to a base, or else to e; null unless x is above 0 and the base above 1.")
                        .example("log(2, 32)", "5.0")
                        .build(OF_DOUBLE, (call, in) -> call.call("ln", in.get(0)))
                        .sql(
                                "base: double, x: double -> double",
                                "CASE WHEN {0} > 1 AND {1} > 0 THEN log({0}, {1}) END"),
                FunctionEntry.scalar("e")
                        .summary("Euler's number.")
                        .example("e()", "2.718281828459045")
                        .build("-> double", (call, in) -> Exprs.literal(Math.E)),
                FunctionEntry.scalar("pi")
                        .summary("The number π.")
                        .example("pi()", "3.141592653589793")
                        .build("-> double", (call, in) -> Exprs.literal(Math.PI)),
                plain("sin", "The sine of an angle in radians.", "sin(pi() / 2)", "1.0"),
                plain("cos", "The cosine of an angle in radians.", "cos(pi())", "-1.0"),
                plain("tan", "The tangent of an angle in radians.", "tan(0)", "0.0"),
                FunctionEntry.scalar("cot")
                        .summary("The cotangent of an angle in radians; an error for 0.")
                        .example("round(cot(pi() / 4), 6)", "1.0")
                        .sql(
                                OF_DOUBLE,
                                "CASE WHEN {0} = 0 THEN error('crossq: cot(0) is out of range') ELSE cot({0}) END"),
                FunctionEntry.scalar("asin")
                        .summary("The angle with this sine; null outside -1 to 1.")
                        .example("degrees(asin(1))", "90.0")
                        .sql(OF_DOUBLE, "CASE WHEN abs({0}) <= 1 THEN asin({0}) END"),
                FunctionEntry.scalar("acos")
                        .summary("The angle with this cosine; null outside -1 to 1.")
                        .example("acos(1)", "0.0")
                        .example("acos(2)", "null")
                        .sql(OF_DOUBLE, "CASE WHEN abs({0}) <= 1 THEN acos({0}) END"),
                plain(
                                "atan",
                                "The angle with this tangent. With two arguments it is atan2.",
                                "degrees(atan(1))",
                                "45.0")
                        .sql("y: double, x: double -> double", "atan2({0}, {1})"),
                FunctionEntry.scalar("atan2")
                        .summary("The angle of the point (x, y), from -π to π.")
                        .example("degrees(atan2(1, -1))", "135.0")
                        .sql("y: double, x: double -> double", "atan2({0}, {1})"),
                plain("sinh", "The hyperbolic sine.", "sinh(0)", "0.0"),
                plain("cosh", "The hyperbolic cosine.", "cosh(0)", "1.0"),
                plain("tanh", "The hyperbolic tangent.", "tanh(100)", "1.0"),
                plain("degrees", "Radians as degrees.", "degrees(pi())", "180.0"),
                plain("radians", "Degrees as radians.", "radians(180)", "3.141592653589793"),
                FunctionEntry.scalar("rand", "random")
                        .summary("A random number from 0 up to 1. A seed always gives the same one.")
                        .example("rand() < 1", "true")
                        .build(
                                "-> double",
                                (call, in) -> Routine.sql("rand", "random()", Routine.Trait.VOLATILE)
                                        .call(Scalar.DOUBLE))
                        .build("seed: long -> double", (call, in) -> seeded(call.dialect(), in.get(0))));
    }

    private interface Operator {
        Expr apply(Arithmetic arithmetic, Expr x, Expr y);
    }

    private static FunctionEntry operator(String spellings, String summary, String ofSevenAndTwo, Operator operator) {
        String[] names = spellings.split(" ", -1);
        return FunctionEntry.scalar(names)
                .summary(summary)
                .example(names[0] + "(7, 2)", ofSevenAndTwo)
                .build(
                        "x: number, y: number -> number",
                        (call, in) ->
                                operator.apply(new Arithmetic(call.typing()), call.argument(0), call.argument(1)));
    }

    /** A function that DuckDB has under the same name. */
    private static FunctionEntry plain(String name, String summary, String example, String result) {
        return FunctionEntry.scalar(name)
                .summary(summary)
                .example(example, result)
                .sql(OF_DOUBLE, name + "({0})");
    }

    private static FunctionEntry logarithm(String name, String base, String example, String result) {
        return FunctionEntry.scalar(name)
                .summary("The logarithm to base " + base + "; null unless x is above 0.")
                .example(example, result)
                .sql(OF_DOUBLE, "CASE WHEN {0} > 0 THEN " + name + "({0}) END");
    }

    /** Each language gives the number that it gives in OpenSearch. */
    private static Expr seeded(Dialect dialect, Expr seed) {
        return dialect.has(Dialect.Trait.SQL_NUMERIC_RESULTS)
                ? Routine.java("seeded_rand", in -> new Random(in.integer(0)).nextFloat())
                        .call(Scalar.FLOAT, seed)
                : Routine.java("seeded_rand", in -> new Random(in.integer(0) ^ (in.integer(0) << 16)).nextDouble())
                        .call(Scalar.DOUBLE, seed);
    }
}
