package dev.crossq.engine.function.scalar;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.function.WholeQuotients;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import dev.crossq.grammar.Dialect;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rounds numbers as they are written in decimal, so that 1.005 goes up although its double lies just below. */
public final class RoundingFunctions {
    private RoundingFunctions() {}

    /** No double has a digit further from the point. */
    private static final int FURTHEST_DIGIT = 400;

    public static List<FunctionEntry> entries() {
        return List.of(
                FunctionEntry.scalar("round")
                        .summary(
                                "Rounds to so many decimal places, halves away from zero. Negative places round to tens, hundreds and so on.")
                        .example("round(1.005, 2)", "1.01")
                        .example("round(1250, -2)", "1300")
                        .build(
                                "x: number, [places: long] -> same",
                                (call, in) -> toPlaces(call, in, RoundingMode.HALF_UP)),
                FunctionEntry.scalar("truncate", "trunc")
                        .summary("Cuts off the digits past so many decimal places.")
                        .example("truncate(0.299, 2)", "0.29")
                        .build(
                                "x: number, [places: long] -> same",
                                (call, in) -> toPlaces(call, in, RoundingMode.DOWN)),
                FunctionEntry.scalar("rint")
                        .summary("The nearest whole number, halves going to the even one.")
                        .example("rint(2.5)", "2.0")
                        .sql("x: double -> double", "round_even({0}, 0) + 0"),
                FunctionEntry.scalar("ceil", "ceiling")
                        .summary("The least whole number at or above x: a long in SQL, and of the type of x in PPL.")
                        .example("SELECT ceil(1.2)", "2")
                        .build(
                                "x: number -> number",
                                (call, in) -> toWhole(call, Routine.sql("ceil", "ceil({0}) + 0"), in.get(0))),
                FunctionEntry.scalar("floor")
                        .summary("The greatest whole number at or below x: a long in SQL, and of the type of x in PPL.")
                        .example("SELECT floor(-1.2)", "-2")
                        .build("x: number -> number", (call, in) -> toWhole(call, Routines.FLOOR, in.get(0))));
    }

    private static Expr toWhole(CallSite call, Routine routine, Expr x) {
        if (x.type().isIntegral()) {
            return x;
        }
        Type type = call.dialect().has(Dialect.Trait.SQL_NUMERIC_RESULTS)
                ? Scalar.LONG
                : x.type() instanceof Type.Decimal ? new Type.Decimal(Type.Decimal.MAX_PRECISION, 0) : x.type();
        return routine.call(type, x);
    }

    private static Expr toPlaces(CallSite call, List<Expr> arguments, RoundingMode mode) {
        Expr x = arguments.get(0);
        Expr places = arguments.size() > 1 ? arguments.get(1) : Exprs.literal(0L);
        Long fixed = (Long) Exprs.valueOf(places);
        String name = mode == RoundingMode.DOWN ? "trunc" : "round";
        if (fixed != null && fixed > 0) {
            WholeQuotients.warnOfPlaces(x, call::warn);
        }
        if (fixed != null && fixed >= 0 && x.type().isIntegral()) {
            return x;
        } else if (fixed != null && fixed == 0 && Types.isFloating(x.type())) {
            return Routine.sql(name, name + "({0}) + 0").call(x.type(), x);
        }
        Type type = roundedType(x.type(), fixed);
        Conversions conversions = call.typing().conversions();
        return Routine.java(name + " to " + type, in -> {
                    BigDecimal exact = Conversions.decimal(in.get(0));
                    if (exact == null) {
                        return in.get(0);
                    }
                    int scale = (int) Math.max(-FURTHEST_DIGIT, Math.min(in.integer(1), exact.scale()));
                    Object rounded = conversions.convert(exact.setScale(scale, mode), type);
                    if (rounded == null) {
                        throw QueryException.invalid("rounding " + exact + " overflows " + type.typeName());
                    }
                    return rounded;
                })
                .call(type, x, places);
    }

    private static Type roundedType(Type type, @Nullable Long places) {
        if (type instanceof Type.Decimal decimal) {
            return new Type.Decimal(
                    Type.Decimal.MAX_PRECISION,
                    places == null ? decimal.scale() : (int) Math.max(0, Math.min(places, decimal.scale())));
        }
        return type.isIntegral() && type != Scalar.UNSIGNED_LONG ? Scalar.LONG : type;
    }
}
