package dev.crossq.engine.function.scalar;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Numbers to text and back, and the names of types. */
public final class ConversionFunctions {
    private ConversionFunctions() {}

    /** Above the binary digits of any whole double. */
    private static final int MOST_DIGITS = 1100;

    public static List<FunctionEntry> entries() {
        return List.of(
                FunctionEntry.scalar("tostring", "to_string")
                        .summary(
                                "A value as text, a boolean as TRUE or FALSE. A number may take a format: binary, hex, commas, duration (of seconds) or duration_millis.")
                        .example("tostring(1234567.891, 'commas')", "1,234,567.89")
                        .example("tostring(3725, 'duration')", "01:02:05")
                        .example("tostring(1 = 1)", "TRUE")
                        .build("value: any, [format: string] -> string", ConversionFunctions::toText),
                FunctionEntry.scalar("tonumber")
                        .summary("The number that text spells, in base 10 or any from 2 to 36; null if it spells none.")
                        .example("tonumber('ff', 16)", "255.0")
                        .example("tonumber('n/a')", "null")
                        .build(
                                "text: string -> double",
                                (call, in) -> call.typing().cast(in.get(0), Scalar.DOUBLE, Expr.OnFailure.NULL))
                        .java("text: string, base: long -> double", in -> {
                            Number number = in.integer(1) == 10
                                    ? Conversions.decimal(in.string(0))
                                    : whole(in.string(0), in.integer(1));
                            return number == null ? null : number.doubleValue();
                        }),
                FunctionEntry.scalar("conv")
                        .summary(
                                "Rewrites a whole number from one base to another; null if it is no number in the first.")
                        .example("conv('ff', 16, 2)", "11111111")
                        .java("digits: string, from: long, to: long -> string", in -> {
                            BigInteger number = whole(in.string(0), in.integer(1));
                            return number == null ? null : number.toString(base(in.integer(2)));
                        }),
                FunctionEntry.scalar("typeof")
                        .summary("The name of a value's type. Each language has its own names.")
                        .example("typeof(1.5)", "DOUBLE")
                        .example("SELECT typeof('a')", "KEYWORD")
                        .build(
                                "value: any -> string",
                                (call, in) -> Exprs.literal(call.dialect()
                                        .typeName(in.get(0).type().typeName())
                                        .toUpperCase(Locale.ROOT))));
    }

    private static Expr toText(CallSite call, List<Expr> arguments) {
        Expr value = arguments.get(0);
        if (value.type() == Scalar.BOOLEAN) {
            return call.call("upper", value);
        } else if (arguments.size() == 1) {
            return call.typing().coerce(value, Scalar.KEYWORD);
        }
        return Routine.java("tostring", in -> {
                    BigDecimal number = Conversions.decimal(in.get(0));
                    return number == null ? null : format(number, in.string(1));
                })
                .call(Scalar.KEYWORD, Typing.spread(value), arguments.get(1));
    }

    private static String format(BigDecimal number, String format) {
        return switch (format.toLowerCase(Locale.ROOT)) {
            case "binary" -> number.toBigInteger().toString(2);
            case "hex" -> number.toBigInteger().toString(16);
            case "commas" -> String.format(Locale.ROOT, "%,.2f", number).replaceFirst("\\.?0{1,2}$", "");
            case "duration" -> duration(number.toBigInteger());
            case "duration_millis" -> duration(number.movePointLeft(3).toBigInteger());
            default ->
                throw QueryException.invalid(
                        null,
                        "tostring has no format '" + format + "'",
                        "use binary, hex, commas, duration or duration_millis");
        };
    }

    private static String duration(BigInteger seconds) {
        BigInteger[] hours = seconds.abs().divideAndRemainder(BigInteger.valueOf(3600));
        int rest = hours[1].intValue();
        return String.format(
                Locale.ROOT, "%s%02d:%02d:%02d", seconds.signum() < 0 ? "-" : "", hours[0], rest / 60, rest % 60);
    }

    private static @Nullable BigInteger whole(String digits, long base) {
        try {
            return digits.length() > MOST_DIGITS ? null : new BigInteger(digits.strip(), base(base));
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private static int base(long base) {
        if (base < Character.MIN_RADIX || base > Character.MAX_RADIX) {
            throw QueryException.invalid("a base must be from 2 to 36, not " + base);
        }
        return (int) base;
    }
}
