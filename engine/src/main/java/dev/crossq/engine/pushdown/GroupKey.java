package dev.crossq.engine.pushdown;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.search.Target;
import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.plan.TimeSpan;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A grouping key that the cluster can compute.
 *
 * @param kind the kind of composite source
 * @param field null for {@code _index}
 * @param countsRepeats whether a document lands in one group twice if two of its values do
 */
record GroupKey(String kind, ObjectNode settings, @Nullable IndexedField field, boolean countsRepeats) {
    private static final long LARGEST_EXACT_INTEGER = 1L << 53;

    /** Null if the cluster cannot compute it. */
    static @Nullable GroupKey of(Expr key, IndexGroup group, boolean whole) {
        if (key instanceof Expr.Ref ref && ref.column().attribute() == Attribute.Metadata.INDEX) {
            return new GroupKey("terms", Json.object().put("field", "_index"), null, false);
        }
        Expr subject = key instanceof Expr.Call call && !call.arguments().isEmpty()
                ? call.arguments().get(0)
                : key;
        boolean viaDouble = key instanceof Expr.Call
                && subject instanceof Expr.Cast cast
                && cast.type() == Scalar.DOUBLE
                && cast.operand().type().isNumeric();
        IndexedField field = group.docValues(viaDouble ? subject.operands().get(0) : subject);
        if (field == null || field.type() == Scalar.UNSIGNED_LONG) {
            return null;
        }
        ObjectNode settings = Json.object().put("field", field.name());
        String kind = key instanceof Expr.Call call
                ? histogram(call, field, group, settings)
                : field.type() == Scalar.TIMESTAMP_NANOS ? null : "terms";
        boolean countsRepeats = key instanceof Expr.Call || !(field.type().isString() || field.type() == Scalar.IP);
        return kind == null || ((whole || countsRepeats) && group.knows(IndexGroup.Kind.HAS_ARRAYS, field.path()))
                ? null
                : new GroupKey(kind, settings, field, countsRepeats);
    }

    private static @Nullable String histogram(
            Expr.Call call, IndexedField field, IndexGroup group, ObjectNode settings) {
        if (call.routine().implementation() instanceof TimeSpan span) {
            String calendar = calendarInterval(span);
            if (span.isUniform()) {
                settings.put("fixed_interval", span.length().toMillis() + "ms");
            } else if (calendar != null) {
                settings.put("calendar_interval", calendar)
                        .put("time_zone", span.zone().getId());
            }
            return settings.size() > 1 ? "date_histogram" : null;
        }
        boolean isSpan =
                call.routine().equals(Routines.WHOLE_SPAN) || call.routine().equals(Routines.FRACTIONAL_SPAN);
        if (isSpan
                && Exprs.valueOf(call.arguments().get(1)) instanceof Number length
                && length.doubleValue() < LARGEST_EXACT_INTEGER
                && !group.knows(IndexGroup.Kind.HAS_HUGE_NUMBERS, field.path())) {
            settings.put("interval", length.doubleValue());
            return "histogram";
        }
        return null;
    }

    private static @Nullable String calendarInterval(TimeSpan span) {
        if (span.unit() == ChronoUnit.MONTHS && span.amount() == 3) {
            return "1q";
        }
        return span.amount() != 1
                ? null
                : Map.of(ChronoUnit.DAYS, "1d", ChronoUnit.WEEKS, "1w", ChronoUnit.MONTHS, "1M", ChronoUnit.YEARS, "1y")
                        .get(span.unit());
    }

    void addGuards(Guards guards, boolean whole) {
        if (field != null) {
            guards.needAllValues(field);
            if (whole || countsRepeats) {
                guards.needSingleValues(field);
            }
            if (kind.equals("histogram")) {
                guards.needExactDoubles(field, false);
            }
        }
    }

    JsonNode source(boolean descending) {
        ObjectNode source = settings.deepCopy().put("missing_bucket", true);
        return Json.object(kind, descending ? source.put("order", "desc") : source);
    }

    @Nullable
    Object value(JsonNode key, Type type, Target target) {
        return field == null ? target.indexName(key.asText()) : Answers.value(key, type);
    }
}
