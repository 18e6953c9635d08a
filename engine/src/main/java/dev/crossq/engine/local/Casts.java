package dev.crossq.engine.local;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Runs a statement's casts, and counts the values that a lenient one turned into null. */
public final class Casts {
    private final Conversions conversions;
    private final Map<String, LongAdder> failures = new ConcurrentHashMap<>();

    public Casts(Conversions conversions) {
        this.conversions = conversions;
    }

    /** The cast as a Java routine of one value. */
    public Routine routine(Expr.Cast cast) {
        String subject = Exprs.columns(cast.operand()).stream()
                .findFirst()
                .map(column -> " of " + column.name())
                .orElse("");
        String what = subject + " could not be converted to " + cast.type().typeName();
        return new Routine(
                "cast " + cast.onFailure() + what,
                (Routine.Java) in -> {
                    Object converted = conversions.convert(in.get(0), cast.type());
                    if (converted == null && cast.onFailure() == Expr.OnFailure.ERROR) {
                        throw QueryException.invalid(
                                null,
                                conversions.failure(in.get(0), cast.type()),
                                "with ::" + cast.type().typeName() + ", such values become null");
                    } else if (converted == null && cast.onFailure() == Expr.OnFailure.WARN) {
                        failures.computeIfAbsent(what, unused -> new LongAdder())
                                .increment();
                    }
                    return converted;
                },
                cast.onFailure() == Expr.OnFailure.WARN ? Set.of(Routine.Trait.VOLATILE) : Set.of());
    }

    /**
     * A template for the cast where DuckDB's own cannot fail and means the same, or null. The result is cast to the type.
     */
    @Nullable
    String template(Expr.Cast cast) {
        Type from = cast.operand().type();
        Type to = cast.type();
        if (to == Scalar.TIMESTAMP_NANOS && from != to) {
            return from == Scalar.TIMESTAMP ? SqlText.nanosOf("{0}") : null;
        }
        boolean exact = from.isIntegral() || from == Scalar.BOOLEAN;
        boolean widens = Types.sameValues(from, to)
                || (from.isNumeric() && (to == Scalar.DOUBLE || to.equals(Types.widen(from, to))));
        boolean calendar = (from == Scalar.TIMESTAMP && (to == Scalar.DATE || to == Scalar.TIME))
                || (from == Scalar.DATE && to == Scalar.TIMESTAMP);
        return widens
                        || (exact && Conversions.neverFails(from, to))
                        || (calendar && conversions.zone().equals(ZoneOffset.UTC))
                ? "{0}"
                : null;
    }

    /**
     * A template that spares {@link #routine} the usual values, or null. It gives null for the others, so that
     * {@link Conversions} alone decides what fails, and how.
     */
    static @Nullable String shortcut(Expr.Cast cast) {
        Type from = cast.operand().type();
        Type to = cast.type();
        if (from.isNumeric() && (to == Scalar.LONG || to == Scalar.INTEGER)) {
            return "TRY_CAST(" + (from.isIntegral() ? "{0}" : "trunc({0})")
                    + (to == Scalar.LONG ? " AS BIGINT)" : " AS INTEGER)");
        }
        return from.isNumeric() && !Types.isFloating(from) && to instanceof Type.Decimal
                ? "TRY_CAST({0} AS " + SqlText.type(to) + ")"
                : null;
    }

    public List<String> warnings() {
        return new TreeMap<>(failures)
                .entrySet().stream()
                        .map(failure -> failure.getValue() + (failure.getValue().sum() == 1 ? " value" : " values")
                                + failure.getKey() + " and became null")
                        .toList();
    }
}
