package dev.crossq.engine.function;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Provenance;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Types;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.function.Consumer;

/** Keeps a quotient of whole numbers, which drops its remainder, from passing for a share. */
public final class WholeQuotients {
    private static final String REWRITE = "multiply by 1.0 before dividing, as in 1.0 * errors / total";

    private WholeQuotients() {}

    /** Refuses {@code errors / total < 0.05}, which holds until every row is an error, and {@code share < 5 / 100}. */
    static void checkComparison(Expr value, Expr other) {
        BigDecimal constant =
                Exprs.valueOf(other) == null ? null : Conversions.decimal(Objects.requireNonNull(Exprs.valueOf(other)));
        boolean fraction = constant != null
                ? constant.stripTrailingZeros().scale() > 0
                : Types.isFloating(other.type())
                        && Provenance.of(other) != Provenance.WHOLE_QUOTIENT
                        && (dropsRemainder(value) || isConstant(other));
        if (fraction && Provenance.of(value) == Provenance.WHOLE_QUOTIENT) {
            throw QueryException.invalid(
                    null,
                    "a quotient of whole numbers is a whole number (7 / 2 is 3), but this compares one with a fraction",
                    REWRITE);
        }
    }

    private static boolean isConstant(Expr value) {
        return Exprs.columns(value).isEmpty() && !Exprs.hasSubquery(value);
    }

    private static boolean dropsRemainder(Expr quotient) {
        return quotient instanceof Expr.Call call
                && call.routine().equals(Routines.QUOTIENT)
                && Exprs.valueOf(call.arguments().get(0)) instanceof Long a
                && Exprs.valueOf(call.arguments().get(1)) instanceof Long b
                && b != 0
                && a % b != 0;
    }

    /** Warns of {@code round(ms / 1000, 2)}, whose decimal places can only be zeros. */
    public static void warnOfPlaces(Expr rounded, Consumer<String> warn) {
        if (Provenance.of(rounded) == Provenance.WHOLE_QUOTIENT) {
            warn.accept("a quotient of whole numbers has no decimal places to round; " + REWRITE);
        }
    }

    /** The same quotient, which if it is one of counts warns once a row drops a remainder. */
    public static Expr warningOfRemainder(Expr quotient, String written, Consumer<String> warn) {
        if (!(quotient instanceof Expr.Call call)
                || !call.routine().equals(Routines.QUOTIENT)
                || call.type() == Scalar.UNSIGNED_LONG
                || call.arguments().stream().noneMatch(operand -> Provenance.of(operand) == Provenance.COUNT)) {
            return quotient;
        }
        String warning =
                written + " divides whole numbers, and dropped a remainder; to keep it, write 1.0 * " + written;
        Routine.Java divide = in -> {
            if (in.integer(1) == 0) {
                return null;
            } else if (in.integer(0) % in.integer(1) != 0) {
                warn.accept(warning);
            }
            return in.integer(0) / in.integer(1);
        };
        return new Expr.Call(Routine.java("quotient " + written, divide), call.arguments(), call.type());
    }
}
