package dev.crossq.engine.plan;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What is known of how a value came about, where that bears on how it may be used. */
public enum Provenance {
    ANY,
    /** A number of rows or values. */
    COUNT,
    /** A quotient of whole numbers, which has lost its remainder. */
    WHOLE_QUOTIENT,
    /** Text that a pattern took out of other text, and which often spells a number. */
    EXTRACTED;

    /** The routines, by their labels, whose value is still that of an argument, or as whole as it. */
    private static final Set<String> PASSING = Set.of("coalesce", "entry", "round", "abs", "negate");

    public static Provenance of(Expr value) {
        if (value instanceof Expr.Ref ref) {
            return ref.column().provenance();
        } else if (value instanceof Expr.Call call) {
            return of(call);
        } else if (value instanceof Expr.Case choice) {
            List<Expr> results = Stream.concat(
                            choice.branches().stream().map(Expr.When::result), Stream.of(choice.otherwise()))
                    .toList();
            return results.stream().allMatch(Provenance::isZeroOrOne) ? COUNT : ofAny(results);
        }
        boolean converted = value instanceof Expr.Cast cast
                && cast.operand().type().isNumeric() == cast.type().isNumeric();
        return converted || value instanceof Expr.Spread || value instanceof Expr.Elements
                ? ofAny(value.operands())
                : ANY;
    }

    private static Provenance of(Expr.Call call) {
        String name = call.routine().label();
        if (call.type().isIntegral() && (name.equals("/") || name.startsWith("quotient "))) {
            return WHOLE_QUOTIENT;
        } else if (name.equals("extracted")) {
            return EXTRACTED;
        }
        // A quotient times 100.0 is no less whole, but one times 0.1 may be meant as it is.
        boolean scaled = Set.of("+", "-", "*").contains(name)
                && (call.type().isIntegral() || call.arguments().stream().anyMatch(Provenance::isWhole));
        return scaled || PASSING.contains(name) || name.startsWith("round to") ? ofAny(call.arguments()) : ANY;
    }

    public static Provenance ofAggregate(Routine routine, List<Expr> arguments) {
        if (routine.equals(Routines.COUNT) || routine.equals(Routines.ESTIMATED_DISTINCT)) {
            return COUNT;
        }
        Provenance given = arguments.isEmpty() ? ANY : of(arguments.get(0));
        boolean picks =
                routine.equals(Routines.MIN) || routine.equals(Routines.MAX) || routine.is(Routine.Trait.PASSES_ARRAYS);
        return picks || (routine.equals(Routines.SUM) && given == COUNT) ? given : ANY;
    }

    /** The later constant wins, so that a quotient plus a count is a quotient. */
    private static Provenance ofAny(List<Expr> values) {
        return values.stream()
                .map(Provenance::of)
                .max(Comparator.naturalOrder())
                .orElse(ANY);
    }

    private static boolean isWhole(Expr value) {
        return Exprs.valueOf(value) instanceof Number number && number.doubleValue() % 1 == 0;
    }

    private static boolean isZeroOrOne(Expr value) {
        return Exprs.isNullLiteral(value)
                || (Exprs.valueOf(value) instanceof Long number && (number == 0 || number == 1));
    }
}
