package dev.crossq.engine.function;

import dev.crossq.ccs.IsoTimes;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Casts, and the conversions that happen unasked. Literals are converted at once, so that a bad one is an early error. */
public final class Typing {
    static final int NO_FIT = 1_000_000;

    private final Conversions conversions;

    public Typing(Conversions conversions) {
        this.conversions = conversions;
    }

    public Conversions conversions() {
        return conversions;
    }

    public ZoneId zone() {
        return conversions.zone();
    }

    /** Fixed for the statement. */
    public Instant now() {
        return conversions.now();
    }

    /** A number as a literal of the narrowest usual type: a fraction is a double unless that would lose digits. */
    public static Expr.Literal number(BigDecimal number) {
        if (number.scale() == 0) {
            BigInteger whole = number.unscaledValue();
            if (whole.bitLength() < Long.SIZE) {
                return new Expr.Literal(
                        whole.longValue(), whole.bitLength() < Integer.SIZE ? Scalar.INTEGER : Scalar.LONG);
            } else if (whole.signum() > 0 && whole.bitLength() == Long.SIZE) {
                return new Expr.Literal(whole, Scalar.UNSIGNED_LONG);
            }
        }
        double rounded = number.doubleValue();
        if (!Double.isFinite(rounded)) {
            throw QueryException.invalid("the number " + number + " is out of range");
        }
        boolean losesDigits = number.scale() == 0
                || (number.precision() > 17 && BigDecimal.valueOf(rounded).compareTo(number) != 0);
        Expr.Literal exact = losesDigits && number.scale() >= 0 ? decimal(number) : null;
        return exact != null ? exact : new Expr.Literal(rounded, Scalar.DOUBLE);
    }

    private static Expr.@Nullable Literal decimal(BigDecimal number) {
        BigDecimal plain = number.setScale(Math.max(0, number.scale()));
        int precision = Math.max(plain.precision(), plain.scale());
        return precision > Type.Decimal.MAX_PRECISION
                ? null
                : new Expr.Literal(plain, new Type.Decimal(precision, plain.scale()));
    }

    /** A fractional literal as a decimal if it is to meet one, so that the decimal stays exact. */
    static Expr exactBeside(Expr expr, Type other) {
        if (other instanceof Type.Decimal && Exprs.valueOf(expr) instanceof Double number && Double.isFinite(number)) {
            return Objects.requireNonNullElse(decimal(BigDecimal.valueOf(number)), expr);
        }
        return expr;
    }

    /** The type that a value has when it is used as a number. */
    static Type numberType(Expr value) {
        if (value.type().isNumeric()) {
            return value.type();
        }
        BigDecimal spelt = Exprs.valueOf(value) instanceof String text ? Conversions.decimal(text) : null;
        return spelt != null
                ? number(spelt).type()
                : value.type() == Scalar.NULL || value.type() == Scalar.BOOLEAN ? Scalar.INTEGER : Scalar.DOUBLE;
    }

    /** The type that a value has when it is used as a timestamp: the finer one only if it has nanoseconds to keep. */
    public Type instantType(Expr value) {
        boolean spellsNanos = Exprs.valueOf(value) instanceof String text
                && conversions.convert(text, Scalar.TIMESTAMP_NANOS) instanceof Instant instant
                && instant.get(ChronoField.NANO_OF_SECOND) % 1000 != 0;
        return spellsNanos || value.type() == Scalar.TIMESTAMP_NANOS ? Scalar.TIMESTAMP_NANOS : Scalar.TIMESTAMP;
    }

    /** An Array as it is, and a field as the Array of its values. */
    public static Expr elements(Expr value) {
        return value.type() instanceof Type.Array ? value : new Expr.Elements(value);
    }

    /** An Array as a field that holds its elements, and anything else as it is. */
    public static Expr spread(Expr value) {
        return value.type() instanceof Type.Array ? new Expr.Spread(value) : value;
    }

    public Expr cast(Expr operand, Type type, Expr.OnFailure onFailure) {
        if (operand.type().equals(type)) {
            return operand;
        } else if (operand.type() instanceof Type.Array
                && !(type instanceof Type.Array)
                && !type.isString()
                && !(type instanceof Type.Document)) {
            return cast(spread(operand), type, onFailure);
        } else if (type instanceof Type.Array
                && !(operand.type() instanceof Type.Array)
                && operand.type() != Scalar.NULL) {
            return cast(elements(operand), type, onFailure);
        } else if (!Conversions.exists(operand.type(), type)) {
            if (onFailure == Expr.OnFailure.ERROR) {
                throw QueryException.invalid("cannot convert " + operand.type().typeName() + " to " + type.typeName());
            }
            return new Expr.Cast(operand, type, onFailure);
        }
        if (operand instanceof Expr.Literal literal) {
            Object value = literal.value();
            Object converted = value == null ? null : conversions.convert(value, type);
            if (value == null || converted != null || onFailure == Expr.OnFailure.NULL) {
                return new Expr.Literal(converted, type);
            } else if (onFailure == Expr.OnFailure.ERROR) {
                throw QueryException.invalid(conversions.failure(value, type));
            }
        }
        return new Expr.Cast(
                operand,
                type,
                type.isString() || Types.sameValues(operand.type(), type) ? Expr.OnFailure.ERROR : onFailure);
    }

    /** Converts unasked. Stored text that does not fit is null with a warning; a literal that does not is an error. */
    public Expr coerce(Expr operand, Type type) {
        boolean untyped = operand.type().isString() || operand.type() instanceof Type.Document;
        return cast(
                operand,
                type,
                untyped && !(operand instanceof Expr.Literal) ? Expr.OnFailure.WARN : Expr.OnFailure.ERROR);
    }

    /** As {@link #coerce}, for a value that is to be compared or mixed with those of the type. */
    public Expr beside(Expr operand, Type type) {
        return operand.type() == Scalar.FLOAT && type == Scalar.DOUBLE
                ? Exprs.widenAsWritten(operand, type)
                : coerce(operand, type);
    }

    public Expr asNumber(Expr operand) {
        Expr value = spread(operand);
        if (cost(value, numberType(value)) >= NO_FIT) {
            throw QueryException.invalid(
                    null,
                    "expected a number, but found " + value.type().typeName(),
                    value.type().isTemporal()
                            ? "measure with timestampdiff(SECOND, start, end), or move a time with + INTERVAL 1 HOUR"
                            : null);
        }
        return coerce(value, numberType(value));
    }

    public Expr asCondition(Expr operand) {
        Expr value = spread(operand);
        if (value instanceof Expr.Cast cast
                && cast.operand().type() == Scalar.BOOLEAN
                && cast.type().isIntegral()) {
            return cast.operand();
        } else if (value.type() != Scalar.BOOLEAN
                && value.type() != Scalar.NULL
                && !(value instanceof Expr.Literal)
                && !(value.type() instanceof Type.Document)) {
            throw QueryException.invalid(
                    "expected a condition, but found " + value.type().typeName());
        }
        return coerce(value, Scalar.BOOLEAN);
    }

    /** How far-fetched it is to convert unasked: 0 for no change, and {@link #NO_FIT} for never. */
    int cost(Expr value, Type to) {
        Type from = value.type();
        if (Types.sameValues(from, to) || (from.isTimestamp() && to.isTimestamp())) {
            return 0;
        } else if (Exprs.valueOf(value) instanceof String text) {
            return textCost(text, to);
        } else if (from.isString() || from instanceof Type.Document) {
            return to.isString() ? 4 : to.isTimestamp() || to == Scalar.DOUBLE ? 5 : 6;
        } else if (from.isNumeric() && to.isNumeric()) {
            return to == Scalar.DOUBLE ? 2 : from.isIntegral() ? 3 : 5;
        } else if (from.isTemporal() && to.isTemporal()) {
            return !to.isTimestamp() ? 4 : from == Scalar.DATE ? 2 : 3;
        }
        return to.isString() || to instanceof Type.Document || (from == Scalar.BOOLEAN && to.isNumeric()) ? 7 : NO_FIT;
    }

    /** Text is read as the type that it spells in full, where there is a choice. */
    private int textCost(String text, Type to) {
        if (conversions.convert(text, to) == null) {
            return 20;
        }
        IsoTimes.Parts parts = to.isTemporal() ? IsoTimes.lenient(text) : null;
        if (parts != null) {
            Type spelt = parts.date() == null ? Scalar.TIME : parts.time() == null ? Scalar.DATE : Scalar.TIMESTAMP;
            return to == spelt ? 2 : to.isTimestamp() ? 3 : 4;
        }
        return to.isIntegral() && !numberType(Exprs.literal(text)).isIntegral() ? 6 : to.isIntegral() ? 3 : 4;
    }

    /** The type in which values can stand side by side, as in CASE or a union. Text is the last resort. */
    public Type commonType(List<Expr> values) {
        Type known = Scalar.NULL;
        for (Expr value : values) {
            if (!(value instanceof Expr.Literal)) {
                known = join(known, value.type());
            }
        }
        Type common = known;
        for (Expr value : values) {
            boolean readable = Exprs.valueOf(value) instanceof String text
                    && (known.isTimestamp() || known == Scalar.IP)
                    && conversions.convert(text, known) != null;
            if (value instanceof Expr.Literal && !readable && !(known == Scalar.FLOAT && spellsFloat(value))) {
                common = join(common, exactBeside(value, known).type());
            }
        }
        return common;
    }

    /** Whether a number reads the same as a float, so that it need not turn a float's 0.1 into 0.10000000149. */
    private static boolean spellsFloat(Expr literal) {
        return Exprs.valueOf(literal) instanceof Number number
                && Double.parseDouble(Float.toString(number.floatValue())) == number.doubleValue();
    }

    private static Type join(Type a, Type b) {
        Type wide = Types.widen(a, b);
        if (wide != null) {
            return wide;
        } else if (a instanceof Type.Array || b instanceof Type.Array) {
            return new Type.Array(
                    join(a instanceof Type.Array x ? x.element() : a, b instanceof Type.Array y ? y.element() : b));
        }
        return Scalar.KEYWORD;
    }

    /** The first of two values that is not null, in a type that holds both. */
    public Expr firstOf(Expr first, Expr second) {
        return Exprs.coalesce(unify(List.of(first, second)).toArray(Expr[]::new));
    }

    /** The values, converted to their common type. */
    public List<Expr> unify(List<Expr> values) {
        Type common = commonType(values);
        return values.stream().map(value -> beside(value, common)).toList();
    }
}
