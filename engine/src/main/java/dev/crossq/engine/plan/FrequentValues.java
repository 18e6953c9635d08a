package dev.crossq.engine.plan;

import dev.crossq.engine.type.Scalar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the clusters can tell at little cost about the values of many fields in a part of a source. Each count comes twice:
 * for the rows inside a condition, and for the rest.
 *
 * @param fields by position among those asked about; an empty field has no entry
 */
public record FrequentValues(Counts rows, Map<Integer, Field> fields) {
    /** Its arguments are the condition and then the fields. Only a cluster has an answer. */
    public static final Routine ROUTINE = Routine.sql("frequent values", "any_value(CAST(NULL AS VARCHAR)){tail}");

    /** No value that is left out is in this share of a side's rows, unless the field holds arrays. */
    public static final double LEAST_SHARE = 0.01;

    public record Counts(long inside, long outside) {
        public static final Counts NONE = new Counts(0, 0);

        public Counts plus(Counts other) {
            return new Counts(inside + other.inside, outside + other.outside);
        }
    }

    /**
     * One field's commonest values, with counts that are exact or too low.
     *
     * @param filled the rows that have a value, if the condition is just TRUE
     * @param values null if only the documents can tell
     * @param missed the most that the count of any value, listed or not, is too low by
     */
    public record Field(Counts filled, @Nullable Map<Object, Counts> values, Counts missed) {
        public static final Field UNKNOWN = new Field(Counts.NONE, null, Counts.NONE);
    }

    /** A plan with one column, and a row for each part of the input. It holds one of these, or null if the part must be read. The column's type is only nominal, so its rows must go straight to Java. */
    public static Plan.Aggregate of(Plan input, Expr condition, List<Expr> fields) {
        Expr[] arguments = Stream.concat(Stream.of(condition), fields.stream()).toArray(Expr[]::new);
        return new Plan.Aggregate(
                input, List.of(), List.of(AggregateCall.of("findings", Scalar.KEYWORD, ROUTINE, arguments)), false);
    }

    /** What the parts of a source say together of the field at this position. */
    public static Field merged(List<FrequentValues> parts, int position) {
        Counts filled = Counts.NONE;
        Counts missed = Counts.NONE;
        Map<Object, Counts> values = new HashMap<>();
        for (FrequentValues part : parts) {
            Field field = part.fields().getOrDefault(position, new Field(Counts.NONE, Map.of(), Counts.NONE));
            Map<Object, Counts> listed = field.values();
            if (listed == null) {
                return field;
            }
            filled = filled.plus(field.filled());
            missed = missed.plus(field.missed());
            listed.forEach((value, counts) -> values.merge(value, counts, Counts::plus));
        }
        return new Field(filled, values, missed);
    }

    public static boolean isAskedBy(Plan.Aggregate aggregate) {
        return aggregate.calls().stream().anyMatch(call -> call.routine().equals(ROUTINE));
    }
}
