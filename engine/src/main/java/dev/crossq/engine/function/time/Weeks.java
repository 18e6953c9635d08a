package dev.crossq.engine.function.time;

import dev.crossq.engine.QueryException;
import java.time.DayOfWeek;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.WeekFields;

/** One of MySQL's eight ways to number weeks. */
record Weeks(WeekFields fields, boolean hasWeekZero) {
    static Weeks ofMode(long mode) {
        if (mode < 0 || mode > 7) {
            throw QueryException.invalid("the mode of a week must be from 0 to 7, not " + mode);
        }
        boolean wholeFirstWeek = mode == 0 || mode == 2 || mode == 5 || mode == 7;
        return new Weeks(
                WeekFields.of(mode % 2 == 0 ? DayOfWeek.SUNDAY : DayOfWeek.MONDAY, wholeFirstWeek ? 7 : 4),
                (mode & 2) == 0);
    }

    int week(TemporalAccessor day) {
        return hasWeekZero ? day.get(fields.weekOfYear()) : weekOfThatYear(day);
    }

    /** The year that the day's week belongs to. */
    int year(TemporalAccessor day) {
        return day.get(fields.weekBasedYear());
    }

    int weekOfThatYear(TemporalAccessor day) {
        return day.get(fields.weekOfWeekBasedYear());
    }
}
