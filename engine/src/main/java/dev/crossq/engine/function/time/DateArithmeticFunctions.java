package dev.crossq.engine.function.time;

import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.function.GroupingFunctions;
import dev.crossq.engine.plan.Arguments;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves dates and times, and measures between them. */
public final class DateArithmeticFunctions {
    private DateArithmeticFunctions() {}

    public static List<FunctionEntry> entries() {
        return List.of(
                shifting(
                                "date_add",
                                "adddate",
                                1,
                                "Adds an interval, as + does, or a number of days. A month that is too short gives its last day.")
                        .example("date_add('2024-01-31', INTERVAL 1 MONTH)", "2024-02-29 00:00:00")
                        .example("adddate(date('2024-02-28'), 2)", "2024-03-01"),
                shifting("date_sub", "subdate", -1, "Subtracts an interval, as - does, or a number of days.")
                        .example("date_sub('2024-03-10 12:00:00', INTERVAL 90 MINUTE)", "2024-03-10 10:30:00"),
                FunctionEntry.scalar("timestampadd", "dateadd")
                        .summary("Adds so many of a unit, from MICROSECOND to YEAR.")
                        .example("timestampadd(WEEK, 2, '2024-03-10')", "2024-03-24 00:00:00")
                        .build(
                                "unit: word, amount: long, time: instant -> timestamp",
                                (call, in) -> shift(call, in.get(2), in.get(1), unit(in.get(0)), 1)),
                FunctionEntry.scalar("timestampdiff", "date_diff")
                        .summary("The whole units from one time to another.")
                        .example("timestampdiff(HOUR, '2024-03-10 08:00:00', '2024-03-10 10:59:00')", "2")
                        .build(
                                "unit: word, start: instant, end: instant -> long",
                                (call, in) -> difference(call, unit(in.get(0)), in.get(1), in.get(2))),
                FunctionEntry.scalar("datediff")
                        .summary("The days from the second date to the first, whatever the times of day.")
                        .example("datediff('2024-03-01 00:00:01', '2024-02-28 23:59:59')", "2")
                        .sql("end: date, start: date -> long", "{0} - {1}"),
                shiftingTime(
                                "addtime",
                                1,
                                "Adds the time of day of the second argument. A time of day wraps round at midnight.")
                        .example("addtime('2024-03-10 23:00:00', '01:30:00')", "2024-03-11 00:30:00"),
                shiftingTime("subtime", -1, "Subtracts the time of day of the second argument.")
                        .example("subtime('00:15:00', '00:30:00')", "23:45:00"),
                FunctionEntry.scalar("timediff")
                        .summary("One time of day less another, wrapping round at midnight.")
                        .example("timediff('10:00:00', '08:45:30')", "01:14:30")
                        .build(
                                "end: time, start: time -> time",
                                (call, in) -> call.call("subtime", in.get(0), in.get(1))),
                FunctionEntry.scalar("last_day")
                        .summary("The last day of a date's month.")
                        .example("last_day('2024-02-03')", "2024-02-29")
                        .onWallClock()
                        .with(Routine.Trait.BY_MINUTE)
                        .sql("date: timestamp -> date", "last_day({0})"),
                FunctionEntry.scalar("date_trunc")
                        .summary(
                                "The start of the second, minute, hour, day, week (from Monday), month, quarter or year.")
                        .example("date_trunc('quarter', '2024-05-20 08:00:00')", "2024-04-01 00:00:00")
                        .build(
                                "unit: word, time: instant -> timestamp",
                                (call, in) -> truncate(call, 1, unit(in.get(0)), in.get(1)))
                        .build(
                                "length: interval, time: instant -> timestamp",
                                DateArithmeticFunctions::truncateToInterval),
                FunctionEntry.scalar("relative_time")
                        .summary("A time moved and rounded as earliest= does it, as in -1d@d.")
                        .example("relative_time('2024-03-10 14:05:00', '-1d@d')", "2024-03-09 00:00:00")
                        .build("time: timestamp, steps: const string -> timestamp", DateArithmeticFunctions::relative),
                FunctionEntry.scalar("period_add")
                        .summary("Adds months to a month written as YYYYMM or YYMM.")
                        .example("period_add(202411, 3)", "202502")
                        .java("period: long, months: integer -> integer", DateArithmeticFunctions::addToPeriod),
                FunctionEntry.scalar("period_diff")
                        .summary("The months from the second YYYYMM or YYMM to the first.")
                        .example("period_diff(202502, 2411)", "3")
                        .java("end: long, start: long -> integer", in -> {
                            Long end = months(in.integer(0));
                            Long start = months(in.integer(1));
                            return end == null || start == null ? null : (Object) (end - start);
                        }));
    }

    private static FunctionEntry shifting(String name, String synonym, int sign, String summary) {
        return FunctionEntry.scalar(name, synonym)
                .summary(summary)
                .build(
                        "time: instant, by: interval -> timestamp",
                        (call, in) -> shift(call, in.get(0), in.get(1), unit(in.get(2)), sign))
                .build(
                        "time: instant, days: long -> timestamp",
                        (call, in) -> shift(call, in.get(0), in.get(1), CalendarUnit.DAY, sign))
                .build(
                        "date: date, days: long -> date",
                        (call, in) -> call.typing()
                                .coerce(
                                        shift(
                                                call,
                                                call.typing().coerce(in.get(0), Scalar.TIMESTAMP),
                                                in.get(1),
                                                CalendarUnit.DAY,
                                                sign),
                                        Scalar.DATE));
    }

    private static FunctionEntry shiftingTime(String name, int sign, String summary) {
        return FunctionEntry.scalar(name)
                .summary(summary)
                .onWallClock()
                .java(
                        "time: instant, by: time -> same",
                        in -> in.instant(0).plusNanos(sign * in.time(1).toNanoOfDay()))
                .java(
                        "time: time, by: time -> time",
                        in -> in.time(0).plusNanos(sign * in.time(1).toNanoOfDay()));
    }

    private static CalendarUnit unit(Expr word) {
        return CalendarUnit.named(String.valueOf(Exprs.valueOf(word)));
    }

    /** DuckDB works in UTC and drops nanoseconds, and a constant is not worth opening it for. */
    private static boolean suitsDuckDb(CalendarUnit unit, ZoneId zone, List<Expr> operands) {
        return (unit.isFixed() || zone.equals(ZoneOffset.UTC))
                && !Exprs.columns(operands).isEmpty()
                && operands.stream().noneMatch(operand -> operand.type() == Scalar.TIMESTAMP_NANOS);
    }

    private static Expr shift(CallSite call, Expr time, Expr amount, CalendarUnit unit, int sign) {
        ZoneId zone = call.typing().zone();
        String name = (sign < 0 ? "minus " : "plus ") + unit.sql() + "s";
        Routine routine = suitsDuckDb(unit, zone, List.of(time, amount))
                ? Routine.sql(name, "{0} " + (sign < 0 ? "-" : "+") + " to_" + unit.sql() + "s({1})")
                : Routine.java(
                        name + " in " + zone,
                        in -> unit.add(in.instant(0).atZone(zone), sign * in.integer(1))
                                .toInstant());
        return routine.call(time.type(), time, amount);
    }

    private static Expr difference(CallSite call, CalendarUnit unit, Expr start, Expr end) {
        ZoneId zone = call.typing().zone();
        String name = unit.sql() + "s between";
        // DuckDB would count 31 January to 29 February as a whole month.
        Routine routine = unit.compareTo(CalendarUnit.MONTH) < 0 && suitsDuckDb(unit, zone, List.of(start, end))
                ? Routine.sql(name, "date_sub('" + unit.sql() + "', {0}, {1})")
                : Routine.java(
                        name + " in " + zone,
                        in -> unit.between(
                                in.instant(0).atZone(zone), in.instant(1).atZone(zone)));
        return routine.call(Scalar.LONG, start, end);
    }

    private static Expr relative(CallSite call, List<Expr> in) {
        ZoneId zone = call.typing().zone();
        return Routine.java(
                        "relative_time", at -> RelativeTime.parse(at.string(1), new Conversions(zone, at.instant(0))))
                .call(Scalar.TIMESTAMP, in.get(0), in.get(1));
    }

    private static Expr truncateToInterval(CallSite call, List<Expr> in) {
        return truncate(
                call,
                call.constant(in.get(0), "the length of date_trunc").value() instanceof Long amount ? amount : 0,
                unit(in.get(1)),
                in.get(2));
    }

    private static Expr truncate(CallSite call, long amount, CalendarUnit unit, Expr time) {
        return GroupingFunctions.timeSpan(amount, unit.name(), call.typing().zone())
                .of(time);
    }

    private static @Nullable Long addToPeriod(Arguments in) {
        Long start = months(in.integer(0));
        long sum = start == null ? -1 : start + in.integer(1);
        return sum < 0 || sum / 12 > 9999 ? null : sum / 12 * 100 + sum % 12 + 1;
    }

    /** The months since the year 0; null if the number is no period. */
    private static @Nullable Long months(long period) {
        long year = period / 100;
        long month = period % 100;
        return month < 1 || month > 12 || year > 9999 ? null : Patterns.fullYear(year) * 12 + month - 1;
    }
}
