package dev.crossq.engine.function.time;

import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** The time at which the statement began, as literals. */
public final class CurrentTimeFunctions {
    private CurrentTimeFunctions() {}

    public static List<FunctionEntry> entries() {
        return List.of(
                FunctionEntry.scalar("now", "current_timestamp", "localtimestamp", "localtime", "sysdate")
                        .summary(
                                "When the statement began, the same throughout it. A precision from 0 to 6 keeps so many digits of the second.")
                        .example("now() > '2020-01-01'", "true")
                        .example("microsecond(now(0))", "0")
                        .build("[precision: const long] -> timestamp", (call, in) -> now(call, in, Scalar.TIMESTAMP)),
                FunctionEntry.scalar("curdate", "current_date")
                        .summary("Today's date.")
                        .example("curdate() = date(now())", "true")
                        .build("-> date", (call, in) -> now(call, in, Scalar.DATE)),
                FunctionEntry.scalar("curtime", "current_time")
                        .summary("The time of day.")
                        .example("curtime() = time(now())", "true")
                        .build("[precision: const long] -> time", (call, in) -> now(call, in, Scalar.TIME)),
                FunctionEntry.scalar("utc_timestamp")
                        .summary(
                                "As now(0). A timestamp is an instant, so it is shown in the statement's time zone like any other.")
                        .example("utc_timestamp() = now(0)", "true")
                        .build(
                                "-> timestamp",
                                (call, in) -> new Expr.Literal(inUtc(call).toInstant(), Scalar.TIMESTAMP)),
                FunctionEntry.scalar("utc_date")
                        .summary("Today's date in UTC.")
                        .example("year(utc_date()) > 2020", "true")
                        .build(
                                "-> date",
                                (call, in) -> new Expr.Literal(inUtc(call).toLocalDate(), Scalar.DATE)),
                FunctionEntry.scalar("utc_time")
                        .summary("The time of day in UTC, to the second.")
                        .example("microsecond(utc_time())", "0")
                        .build(
                                "-> time",
                                (call, in) -> new Expr.Literal(inUtc(call).toLocalTime(), Scalar.TIME)));
    }

    private static OffsetDateTime inUtc(CallSite call) {
        return call.typing().now().truncatedTo(ChronoUnit.SECONDS).atOffset(ZoneOffset.UTC);
    }

    private static Expr now(CallSite call, List<Expr> precision, Type type) {
        Instant now = call.typing().now();
        if (!precision.isEmpty()) {
            if (!(Exprs.valueOf(precision.get(0)) instanceof Long digits) || digits < 0 || digits > 6) {
                throw call.error("the precision of " + call.name() + " must be from 0 to 6", null);
            }
            now = now.minusNanos(now.get(ChronoField.NANO_OF_SECOND) % (long) Math.pow(10, 9.0 - digits));
        }
        return call.typing().coerce(new Expr.Literal(now, Scalar.TIMESTAMP), type);
    }
}
