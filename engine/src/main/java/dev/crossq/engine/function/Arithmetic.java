package dev.crossq.engine.function;

import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The arithmetic operators. Integers widen to 64 bits, overflow past that is an error, and division by zero is null. */
public final class Arithmetic {
    private final Typing typing;

    public Arithmetic(Typing typing) {
        this.typing = typing;
    }

    public Expr add(Expr a, Expr b) {
        return apply('+', a, b);
    }

    public Expr subtract(Expr a, Expr b) {
        return apply('-', a, b);
    }

    public Expr multiply(Expr a, Expr b) {
        return apply('*', a, b);
    }

    /** Integers divide towards zero, but not those written in quotes. */
    public Expr divide(Expr a, Expr b) {
        boolean quoted = a.type() == Scalar.KEYWORD || b.type() == Scalar.KEYWORD;
        return apply('/', quoted ? typing.coerce(typing.asNumber(a), Scalar.DOUBLE) : a, b);
    }

    public Expr modulo(Expr a, Expr b) {
        return apply('%', a, b);
    }

    public Expr negate(Expr operand) {
        Expr number = typing.asNumber(operand);
        return number.type().isIntegral()
                ? subtract(new Expr.Literal(0L, Scalar.INTEGER), number)
                : Routine.sql("negate", "-{0}").call(number.type(), number);
    }

    private Expr apply(char operator, Expr first, Expr second) {
        Expr b = Typing.exactBeside(typing.asNumber(second), first.type());
        Expr a = Typing.exactBeside(typing.asNumber(first), b.type());
        boolean grows = "+-*".indexOf(operator) >= 0 && (a.type() == Scalar.INTEGER || b.type() == Scalar.INTEGER);
        Type least = a.type() == Scalar.FLOAT
                ? Scalar.FLOAT
                : grows && a.type().isIntegral() && b.type().isIntegral() ? Scalar.LONG : Scalar.INTEGER;
        Type type = Objects.requireNonNull(Types.widen(Objects.requireNonNull(Types.widen(a.type(), b.type())), least));
        if (a.type().isIntegral() && b.type().isIntegral()) {
            return onIntegers(operator, a, b, type);
        } else if (type instanceof Type.Decimal decimal && operator != '/') {
            int scale = operator == '*'
                    ? Types.asDecimal(a.type()).scale()
                            + Types.asDecimal(b.type()).scale()
                    : decimal.scale();
            if (scale <= Type.Decimal.MAX_PRECISION) {
                return plain(operator).call(new Type.Decimal(Type.Decimal.MAX_PRECISION, scale), widest(a), widest(b));
            }
        }
        Type floating = type == Scalar.FLOAT ? type : Scalar.DOUBLE;
        Expr folded = floating == Scalar.DOUBLE ? asWritten(operator, a, b) : null;
        if (folded != null) {
            return folded;
        }
        Routine routine = operator == '%' ? template(operator, "{0} % nullif({1}, 0)") : plain(operator);
        return routine.call(floating, typing.coerce(a, floating), typing.coerce(b, floating));
    }

    /** Literals are worked out in decimal, so that {@code x <= 0.06 + 0.01} holds for 0.07. */
    private static @Nullable Expr asWritten(char operator, Expr a, Expr b) {
        BigDecimal x = Exprs.valueOf(a) instanceof Number number ? Conversions.decimal(number) : null;
        BigDecimal y = Exprs.valueOf(b) instanceof Number number ? Conversions.decimal(number) : null;
        if (x == null || y == null || "+-*".indexOf(operator) < 0) {
            return null;
        }
        double result = (operator == '+' ? x.add(y) : operator == '-' ? x.subtract(y) : x.multiply(y)).doubleValue();
        return Double.isFinite(result) ? Exprs.literal(result) : null;
    }

    private Expr widest(Expr exact) {
        return typing.coerce(
                exact,
                new Type.Decimal(
                        Type.Decimal.MAX_PRECISION,
                        Types.asDecimal(exact.type()).scale()));
    }

    private static Expr onIntegers(char operator, Expr a, Expr b, Type type) {
        String symbol = operator == '/' ? "//" : String.valueOf(operator);
        if (type instanceof Type.Decimal) {
            return template(operator, "CAST({0} AS HUGEINT) " + symbol + " {1}")
                    .call(new Type.Decimal(Type.Decimal.MAX_PRECISION, 0), a, b);
        } else if (operator == '/') {
            return Routines.QUOTIENT.call(type, a, b);
        }
        return plain(operator).call(type, a, b);
    }

    private static Routine plain(char operator) {
        return switch (operator) {
            case '+' -> Routines.ADD;
            case '-' -> Routines.SUBTRACT;
            case '*' -> Routines.MULTIPLY;
            case '/' -> Routines.DIVIDE;
            default -> template(operator, "{0} % {1}");
        };
    }

    /** The operator with other SQL. By its name, the optimizer still knows it. */
    private static Routine template(char operator, String sql) {
        return Routine.sql(String.valueOf(operator), sql);
    }
}
