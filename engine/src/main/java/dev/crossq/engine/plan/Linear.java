package dev.crossq.engine.plan;

import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Arithmetic on one column and constants: {@code scale * column + offset}, give or take {@code slack} for rounding. */
public record Linear(Expr.Ref column, double scale, double offset, double slack) {
    /** Covers what single precision loses. */
    private static final double TOLERANCE = 1e-6;

    /** Null for any other expression. The result never falls as the column rises, or never rises if the scale is negative. */
    public static @Nullable Linear of(Expr expr) {
        if (!(expr.type() instanceof Scalar) || !expr.type().isNumeric()) {
            return null;
        } else if (expr instanceof Expr.Ref ref) {
            return new Linear(ref, 1, 0, 0);
        } else if (expr instanceof Expr.Cast cast) {
            return cast.type().equals(Types.widen(cast.operand().type(), cast.type())) ? of(cast.operand()) : null;
        } else if (!(expr instanceof Expr.Call call) || call.arguments().isEmpty()) {
            return null;
        } else {
            return of(call);
        }
    }

    private static @Nullable Linear of(Expr.Call call) {
        Routine routine = call.routine();
        List<Expr> in = call.arguments();
        boolean constantFirst = in.size() == 2 && in.get(0) instanceof Expr.Literal;
        Linear x = of(in.get(constantFirst ? 1 : 0));
        if (x != null && routine.equals(Routines.FLOOR)) {
            return x.rounded();
        } else if (routine.equals(Routines.AS_WRITTEN)) {
            return x;
        }
        double constant = in.size() == 2 && Exprs.valueOf(in.get(constantFirst ? 0 : 1)) instanceof Number number
                ? number.doubleValue()
                : Double.NaN;
        if (x == null || !Double.isFinite(constant) || constant == 0) {
            return null;
        } else if (routine.equals(Routines.DIVIDE) || routine.equals(Routines.QUOTIENT)) {
            return constantFirst
                    ? null
                    : routine.equals(Routines.DIVIDE)
                            ? x.times(1 / constant)
                            : x.times(1 / constant).rounded();
        }
        if (routine.equals(Routines.SUBTRACT)) {
            return constantFirst ? x.times(-1).plus(constant) : x.plus(-constant);
        }
        return routine.equals(Routines.ADD)
                ? x.plus(constant)
                : routine.equals(Routines.MULTIPLY) ? x.times(constant) : null;
    }

    private Linear times(double factor) {
        return new Linear(column, scale * factor, offset * factor, slack * Math.abs(factor));
    }

    private Linear plus(double term) {
        return new Linear(column, scale, offset + term, slack + TOLERANCE * Math.abs(term));
    }

    private Linear rounded() {
        return new Linear(column, scale, offset, slack + 1);
    }

    /** A test of the column alone that holds wherever the expression is at least, or else at most, {@code bound}. */
    public Expr implied(boolean atLeast, double bound) {
        double margin = slack + TOLERANCE * (Math.abs(bound) + Math.abs(offset) + slack) + Float.MIN_NORMAL;
        double limit = (bound - offset + (atLeast ? -margin : margin)) / scale;
        boolean above = atLeast == (scale > 0);
        Type type = column.type();
        if (!(Math.abs(limit) < Types.LARGEST_EXACT_DOUBLE) || type == Scalar.UNSIGNED_LONG) {
            return Exprs.TRUE;
        }
        Object value = type.isIntegral()
                ? (Object) (long) (above ? Math.floor(limit) : Math.ceil(limit))
                : type == Scalar.FLOAT ? (Object) (float) limit : (Object) limit;
        return new Expr.Compare(
                above ? Comparison.GREATER_OR_EQUAL : Comparison.LESS_OR_EQUAL, column, new Expr.Literal(value, type));
    }
}
