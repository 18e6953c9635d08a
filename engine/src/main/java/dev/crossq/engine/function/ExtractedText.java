package dev.crossq.engine.function;

import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Provenance;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Scalar;
import java.util.function.UnaryOperator;

/**
 * Orders text that a pattern took out of other text: numbers by their value, and then the rest. Empty text, which parse
 * and grok give where they find no match, never comes before a number.
 */
public final class ExtractedText {
    private static final String NUMBER =
            "CASE WHEN regexp_full_match({0}, '[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9]+)?') THEN TRY_CAST({0} AS DOUBLE) END";

    /** Text that sorts as the value should: a code for the number, a space, and the value. */
    private static final String KEY = "hex(create_sort_key(" + NUMBER + ", 'ASC NULLS LAST')) || ' ' || {0}";

    private static final Routine ASCENDING = Routine.sql("ascending as a number", KEY, Routine.Trait.EACH_ELEMENT);
    private static final Routine DESCENDING = Routine.sql(
            "descending as a number", "CASE WHEN {0} = '' THEN ' ' ELSE " + KEY + " END", Routine.Trait.EACH_ELEMENT);
    private static final Routine VALUE = Routine.sql("extracted", "substring({0}, instr({0}, ' ') + 1)");

    private ExtractedText() {}

    private static boolean is(Expr value) {
        return Typing.spread(value).type().isString() && Provenance.of(value) == Provenance.EXTRACTED;
    }

    /** What to sort a value by, which for any other value is itself. */
    public static Expr sortKey(Expr value, boolean descending) {
        return is(value) ? (descending ? DESCENDING : ASCENDING).call(Scalar.KEYWORD, Typing.spread(value)) : value;
    }

    /** The least or the greatest value, given the aggregate that finds the extreme of a sort key. */
    public static Expr extreme(Expr value, boolean greatest, UnaryOperator<Expr> aggregate) {
        Expr key = aggregate.apply(sortKey(value, greatest));
        return is(value) ? VALUE.call(value.type(), key) : key;
    }
}
