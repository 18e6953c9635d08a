package dev.crossq.engine.optimize;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves a test of a widened field to the field itself, where a cluster can answer it.
 *
 * <pre>
 * as_double(x) &lt; 0.1                 becomes   x &lt; 0.1f
 * timestamp(day) &gt; '2026-01-05 12:00'  becomes   day &gt; '2026-01-05'
 * </pre>
 */
final class WidenedFields {
    /** The narrow value nearest to a constant, and whether it widens to less (below 0), the same or more. */
    private record Nearest(Object value, int order) {}

    private WidenedFields() {}

    /** The comparison, whose right side is a constant, on the narrow value; or null. */
    static @Nullable Expr compare(Expr.Compare compare, Conversions conversions) {
        Nearest nearest = nearest(compare.left(), Exprs.valueOf(compare.right()), conversions);
        if (nearest == null) {
            return null;
        }
        Expr narrow = compare.left().operands().get(0);
        Comparison comparison = compare.comparison();
        if (nearest.order() != 0 && comparison == Comparison.EQUAL) {
            return new Expr.In(narrow, List.of());
        } else if (nearest.order() != 0 && (comparison == Comparison.LESS || comparison == Comparison.LESS_OR_EQUAL)) {
            comparison = nearest.order() < 0 ? Comparison.LESS_OR_EQUAL : Comparison.LESS;
        } else if (nearest.order() != 0) {
            comparison = nearest.order() < 0 ? Comparison.GREATER : Comparison.GREATER_OR_EQUAL;
        }
        return new Expr.Compare(comparison, narrow, new Expr.Literal(nearest.value(), narrow.type()));
    }

    /** The list on the narrow value; or null. */
    static @Nullable Expr in(Expr.In in, Conversions conversions) {
        List<Object> candidates = new ArrayList<>();
        for (Object candidate : in.candidates()) {
            Nearest nearest = nearest(in.value(), candidate, conversions);
            if (nearest == null) {
                return null;
            } else if (nearest.order() == 0) {
                candidates.add(nearest.value());
            }
        }
        return in.candidates().isEmpty()
                ? null
                : new Expr.In(in.value().operands().get(0), candidates);
    }

    private static @Nullable Nearest nearest(Expr widened, @Nullable Object constant, Conversions conversions) {
        if (widened instanceof Expr.Call call
                && call.routine().equals(Routines.AS_WRITTEN)
                && constant instanceof Double number
                && Float.isFinite(number.floatValue())) {
            double written = Double.parseDouble(NumberOutput.toString(number.floatValue(), true));
            return new Nearest(number.floatValue(), (int) Math.signum(written - number));
        } else if (widened instanceof Expr.Cast cast
                && cast.operand().type() == Scalar.DATE
                && constant instanceof Instant time) {
            LocalDate day = LocalDate.ofInstant(time, conversions.zone());
            return new Nearest(
                    day, day.atStartOfDay(conversions.zone()).toInstant().compareTo(time));
        } else if (widened instanceof Expr.Cast cast
                && cast.operand().type().isIntegral()
                && cast.operand().type() != Scalar.UNSIGNED_LONG
                && constant instanceof Double number
                && Math.abs(number) < Types.LARGEST_EXACT_DOUBLE) {
            return new Nearest(number.longValue(), (int) Math.signum(number.longValue() - number));
        }
        return null;
    }
}
