package dev.crossq.engine.function.time;

import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.function.WallClock;
import dev.crossq.engine.plan.Arguments;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.Suggestions;
import java.time.Duration;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the parts of dates and times, as the statement's time zone shows them. */
public final class DatePartFunctions {
    private DatePartFunctions() {}

    private static final String SUNDAY = "('2024-03-10')";
    private static final String MICROSECOND = "microsecond({0}) % 1000000";
    private static final Map<String, String> LARGER =
            Map.of("SECOND", "MINUTE", "MINUTE", "HOUR", "HOUR", "DAY", "DAY", "MONTH", "MONTH", "YEAR");
    private static final Map<String, String> PART_SPELLINGS =
            Map.of("DAY_OF_WEEK", "ISODOW", "DAY_OF_MONTH", "DAY", "DAY_OF_YEAR", "DOY", "DAYOFYEAR", "DOY");
    private static final List<String> CLOCK = List.of("DAY", "HOUR", "MINUTE", "SECOND", "MICROSECOND");

    public static List<FunctionEntry> entries() {
        return List.of(
                datePart("year", "integer", "year({0})", "The year.", "2024"),
                datePart("quarter", "integer", "quarter({0})", "The quarter, from 1 to 4.", "1"),
                datePart("month month_of_year", "integer", "month({0})", "The month, from 1 to 12.", "3"),
                datePart("monthname", "string", "monthname({0})", "The month's English name.", "March"),
                datePart("day dayofmonth day_of_month", "integer", "day({0})", "The day of the month.", "10"),
                datePart("dayname", "string", "dayname({0})", "The weekday's English name.", "Sunday"),
                datePart(
                        "dayofweek day_of_week",
                        "integer",
                        "dayofweek({0}) + 1",
                        "The weekday, from 1 for Sunday to 7 for Saturday.",
                        "1"),
                datePart(
                        "weekday",
                        "integer",
                        "isodow({0}) - 1",
                        "The weekday, from 0 for Monday to 6 for Sunday.",
                        "6"),
                datePart(
                        "dayofyear day_of_year",
                        "integer",
                        "dayofyear({0})",
                        "The day of the year, from 1 to 366.",
                        "70"),
                FunctionEntry.scalar("week", "week_of_year", "weekofyear")
                        .summary(
                                "The week of the year. Weeks begin on Sunday in even modes and on Monday in odd ones. Week 1 is the first whole week in modes 0 (the default), 2, 5 and 7, and otherwise the first with four days. The days before it are week 0 in modes 0, 1, 4 and 5, and otherwise belong to the year before. Mode 3 is ISO 8601.")
                        .example("week('2021-01-01')", "0")
                        .example("week('2021-01-01', 3)", "53")
                        .onWallClock()
                        .with(Routine.Trait.BY_MINUTE)
                        .java("date: timestamp, [mode: long] -> integer", in ->
                                (long) weeks(in).week(in.wallClock(0))),
                FunctionEntry.scalar("yearweek")
                        .summary("The year and the week as one number, with the modes of week. There is no week 0.")
                        .example("yearweek('2021-01-01', 1)", "202053")
                        .onWallClock()
                        .with(Routine.Trait.BY_MINUTE)
                        .java(
                                "date: timestamp, [mode: long] -> integer",
                                in -> weeks(in).year(in.wallClock(0)) * 100L
                                        + weeks(in).weekOfThatYear(in.wallClock(0))),
                timePart("hour hour_of_day", "hour({0})", "The hour, from 0 to 23.", "14")
                        .with(Routine.Trait.BY_MINUTE),
                timePart("minute minute_of_hour", "minute({0})", "The minute, from 0 to 59.", "5")
                        .with(Routine.Trait.BY_MINUTE),
                timePart("minute_of_day", "hour({0}) * 60 + minute({0})", "The minutes since midnight.", "845")
                        .with(Routine.Trait.BY_MINUTE),
                timePart("second second_of_minute", "second({0})", "The second, from 0 to 59.", "9"),
                timePart("microsecond", MICROSECOND, "The microseconds within the second.", "250000"),
                timePart(
                        "time_to_sec",
                        "hour({0}) * 3600 + minute({0}) * 60 + second({0})",
                        "The seconds since midnight.",
                        "50709"),
                FunctionEntry.scalar("extract", "date_part")
                        .summary(
                                "A part as a number: a unit from MICROSECOND to YEAR, the ISO WEEK, DOW (0 is Sunday), DOY or EPOCH. YEAR_MONTH and runs such as DAY_SECOND give the parts' digits side by side.")
                        .example("extract(YEAR_MONTH FROM '2024-03-10')", "202403")
                        .example("extract(HOUR_SECOND FROM '14:05:09')", "140509")
                        .build("part: word, time: timestamp -> long", DatePartFunctions::extract)
                        .build("part: word, time: time -> long", DatePartFunctions::extract),
                FunctionEntry.scalar("date_extract")
                        .summary(
                                "A part by Java's name for it, such as hour_of_day, day_of_week (1 is Monday), day_of_month, month_of_year or year.")
                        .example("date_extract('day_of_week', '2024-03-10')", "7")
                        .build("part: word, time: instant -> long", DatePartFunctions::chronoField));
    }

    private static FunctionEntry datePart(
            String spellings, String type, String template, String summary, String result) {
        FunctionEntry entry = FunctionEntry.scalar(spellings.split(" ", -1));
        return entry.summary(summary)
                .example(entry.name() + SUNDAY, result)
                .onWallClock()
                .with(Routine.Trait.BY_MINUTE)
                .sql("date: timestamp -> " + type, template);
    }

    private static FunctionEntry timePart(String spellings, String template, String summary, String result) {
        FunctionEntry entry = FunctionEntry.scalar(spellings.split(" ", -1));
        return entry.summary(summary)
                .example(entry.name() + "('14:05:09.25')", result)
                .onWallClock()
                .sql("time: timestamp -> integer", template)
                .sql("time: time -> integer", template)
                .build(
                        "time: string -> integer",
                        (call, in) -> call.call(call.name(), call.typing().coerce(call.argument(0), Scalar.TIME)));
    }

    private static Expr chronoField(CallSite call, List<Expr> in) {
        String part = String.valueOf(Exprs.valueOf(in.get(0)));
        List<String> known =
                Stream.of(ChronoField.values()).map(ChronoField::name).toList();
        if (!known.contains(part)) {
            String meant = known.stream()
                    .filter(name -> name.equals(part + "_OF_" + LARGER.get(part)))
                    .findFirst()
                    .or(() -> Suggestions.closest(part, known))
                    .orElse("HOUR_OF_DAY");
            throw call.error(
                    "a time has no part '" + part.toLowerCase(Locale.ROOT) + "'",
                    "write one such as " + meant.toLowerCase(Locale.ROOT));
        }
        ChronoField field = ChronoField.valueOf(part);
        ZoneId zone = call.typing().zone();
        boolean byMinute = field.getBaseUnit().getDuration().compareTo(Duration.ofMinutes(1)) >= 0;
        Routine.Java code = at -> at.instant(0).atZone(zone).getLong(field);
        return new Routine("date_extract " + part, code, byMinute ? Set.of(Routine.Trait.BY_MINUTE) : Set.of())
                .call(Scalar.LONG, in.get(1));
    }

    private static Weeks weeks(Arguments in) {
        return Weeks.ofMode(in.size() > 1 ? in.integer(1) : 0);
    }

    private static Expr extract(CallSite call, List<Expr> in) {
        String written = String.valueOf(Exprs.valueOf(in.get(0))).replaceFirst("(?<=[A-Z]{3})S$", "");
        String part = PART_SPELLINGS.getOrDefault(written, written);
        Expr time = call.typing().coerce(in.get(1), Scalar.TIMESTAMP);
        if (part.equals("EPOCH")) {
            return Routine.sql("extract EPOCH", "epoch({0})").call(Scalar.DOUBLE, time);
        }
        String template = switch (part) {
            case "YEAR", "QUARTER", "MONTH", "WEEK", "DOW", "ISODOW", "DOY" -> "date_part('" + part + "', {0})";
            case "YEAR_MONTH" -> "year({0}) * 100 + month({0})";
            case "MILLISECOND" -> "millisecond({0}) % 1000";
            default -> clockDigits(call, part);
        };
        Set<Routine.Trait> traits = part.endsWith("SECOND") ? Set.of() : Set.of(Routine.Trait.BY_MINUTE);
        return WallClock.call(
                new Routine("extract " + part, new Routine.Template(template), traits),
                List.of(time),
                Scalar.LONG,
                call.typing().zone());
    }

    /** One part of {@link #CLOCK}, or a run of them. */
    private static String clockDigits(CallSite call, String part) {
        String[] ends = part.split("_", 2);
        int first = CLOCK.indexOf(ends[0]);
        int last = CLOCK.indexOf(ends[ends.length - 1]);
        if (first < 0 || last < first) {
            throw call.error("a time has no part '" + part + "'", "see: help extract");
        }
        String digits = "0";
        for (String unit : CLOCK.subList(first, last + 1)) {
            digits = "(" + digits + ") * "
                    + (unit.equals("MICROSECOND")
                            ? "1000000 + " + MICROSECOND
                            : "100 + date_part('" + unit + "', {0})");
        }
        return digits;
    }
}
