package dev.crossq.engine.optimize;

import dev.crossq.engine.function.WallClock;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.type.Scalar;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;

/** Turns a test of a timestamp's date or year into a range of the timestamp, which a cluster can search. */
final class CalendarRanges {
    private CalendarRanges() {}

    private static final int LAST_YEAR = 9999;

    /** The comparison, whose right side is a constant, as a range; or else as it is. */
    static Expr of(Expr.Compare compare, ZoneId zone) {
        Expr part = compare.left();
        String function = part instanceof Expr.Call call
                ? call.routine().name()
                : part instanceof Expr.Cast && part.type() == Scalar.DATE ? "date" : "";
        Object constant = Exprs.valueOf(compare.right());
        if (function.equals("date")
                && constant instanceof LocalDate day
                && day.getYear() >= 1
                && day.getYear() <= LAST_YEAR) {
            return between(compare, day.atStartOfDay(zone), day.plusDays(1).atStartOfDay(zone));
        } else if (function.equals("year") && constant instanceof Long year && year >= 1 && year <= LAST_YEAR) {
            LocalDate first = LocalDate.ofYearDay(year.intValue(), 1);
            return between(compare, first.atStartOfDay(zone), first.plusYears(1).atStartOfDay(zone));
        }
        return compare;
    }

    private static Expr between(Expr.Compare compare, ZonedDateTime start, ZonedDateTime next) {
        Expr argument = compare.left().operands().get(0);
        Expr time =
                argument instanceof Expr.Call shift && shift.routine().name().equals(WallClock.ENTER)
                        ? shift.arguments().get(0)
                        : argument;
        if (time.type() != Scalar.TIMESTAMP || !(time instanceof Expr.Ref)) {
            return compare;
        }
        Expr first = new Expr.Literal(start.toInstant(), Scalar.TIMESTAMP);
        Expr last = new Expr.Literal(next.toInstant().minus(1, ChronoUnit.MICROS), Scalar.TIMESTAMP);
        return switch (compare.comparison()) {
            case EQUAL -> Routines.IN_RANGE.call(Scalar.BOOLEAN, time, first, last);
            case LESS, GREATER_OR_EQUAL -> new Expr.Compare(compare.comparison(), time, first);
            case GREATER, LESS_OR_EQUAL -> new Expr.Compare(compare.comparison(), time, last);
            case SAME -> compare;
        };
    }
}
