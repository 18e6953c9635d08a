package dev.crossq.engine.function;

import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.TimeSpan;
import dev.crossq.engine.type.Scalar;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** The {@code bucket} function, which is given its width or chooses one for a range. */
final class Buckets {
    /** From the finest up, as ES|QL offers them. */
    private static final List<String> ROUND_LENGTHS = List.of(
            "1 ms", "10 ms", "50 ms", "100 ms", "1 s", "5 s", "10 s", "30 s", "1 m", "5 m", "10 m", "30 m", "1 h",
            "3 h", "12 h", "1 d", "1 w", "1 month", "1 y");

    private Buckets() {}

    static Expr ofLength(CallSite call, List<Expr> in) {
        return GroupingFunctions.ofTime(call.typing(), in.get(0), span(call, in.get(1), in.get(2)));
    }

    /** A time's bucket, when one of the buckets starts at the origin. */
    static Expr fromOrigin(CallSite call, List<Expr> in) {
        TimeSpan span = span(call, in.get(1), in.get(2));
        boolean inMonths = span.unit() == ChronoUnit.MONTHS || span.unit() == ChronoUnit.YEARS;
        if (!(Exprs.valueOf(in.get(3)) instanceof Instant origin)
                || span.start(origin).equals(origin)) {
            return ofLength(call, in);
        }
        // The same buckets, moved by the origin's place in its own.
        ZonedDateTime start = span.start(origin).atZone(span.zone());
        ChronoUnit unit = inMonths ? ChronoUnit.MONTHS : ChronoUnit.MICROS;
        LocalDateTime from = start.toLocalDateTime();
        long units = unit.between(from, LocalDateTime.ofInstant(origin, span.zone()));
        Expr word = Exprs.literal(inMonths ? "month" : "microsecond");
        Expr moved = call.call("timestampadd", word, Exprs.literal(-units), in.get(0));
        return call.call("timestampadd", word, Exprs.literal(units), span.of(moved));
    }

    private static TimeSpan span(CallSite call, Expr amount, Expr unit) {
        return GroupingFunctions.timeSpan(
                call.constant(amount, "the length of a bucket").value() instanceof Long whole ? whole : 0,
                String.valueOf(Exprs.valueOf(unit)),
                call.typing().zone());
    }

    /** The finest round length that covers the range in so many buckets. */
    static Expr ofTimeRange(CallSite call, List<Expr> in) {
        long most = count(call, in);
        if (!(Exprs.valueOf(in.get(2)) instanceof Instant from && Exprs.valueOf(in.get(3)) instanceof Instant to)) {
            throw call.error("the range of a bucket must not be null", null);
        }
        List<TimeSpan> spans = ROUND_LENGTHS.stream()
                .map(length -> length.split(" ", -1))
                .map(parts -> GroupingFunctions.timeSpan(
                        Long.parseLong(parts[0]), parts[1], call.typing().zone()))
                .toList();
        return spans.stream()
                .filter(span -> {
                    ZonedDateTime last = to.minusMillis(1).atZone(span.zone());
                    return span.unit().between(span.start(from).atZone(span.zone()), last) / span.amount() < most;
                })
                .findFirst()
                .orElse(spans.get(spans.size() - 1))
                .of(in.get(0));
    }

    /** The width is a power of ten, or half of one. */
    static Expr ofNumberRange(CallSite call, List<Expr> in) {
        if (!(Exprs.valueOf(in.get(2)) instanceof Double from && Exprs.valueOf(in.get(3)) instanceof Double to)
                || to <= from) {
            throw call.error("the range of a bucket must end above its start", null);
        }
        double least = (to - from) / count(call, in);
        double power = Math.pow(10, Math.ceil(Math.log10(least)));
        return GroupingFunctions.ofNumber(
                call.typing(), in.get(0), new Expr.Literal(least < power / 2 ? power / 2 : power, Scalar.DOUBLE));
    }

    private static long count(CallSite call, List<Expr> in) {
        if (Exprs.valueOf(in.get(1)) instanceof Long count && count > 0) {
            return count;
        }
        throw call.error("the number of buckets must be above zero", null);
    }
}
