package dev.crossq.engine.function.time;

import dev.crossq.ccs.IsoTimes;
import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.function.WallClock;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes dates and times from other types and from numbers, and numbers from them. */
public final class DateConversionFunctions {
    private DateConversionFunctions() {}

    private static final long DAYS_TO_1970 = 719_528;
    private static final long LAST_DAY = DAYS_TO_1970 + 2_932_896;

    private static final int SECONDS_A_DAY = 86_400;

    public static List<FunctionEntry> entries() {
        return List.of(
                FunctionEntry.scalar("date")
                        .summary("The date that text spells, or that of a timestamp.")
                        .example("date('2024-03-10 14:05')", "2024-03-10")
                        .build("value: any -> date", (call, in) -> date(call.typing(), Typing.spread(in.get(0)))),
                FunctionEntry.scalar("time")
                        .summary("The time of day that text spells, or that of a timestamp.")
                        .example("time('2024-03-10 14:05')", "14:05:00")
                        .build("value: time -> time", (call, in) -> in.get(0)),
                FunctionEntry.scalar("timestamp")
                        .summary(
                                "The timestamp that text spells, a date at midnight, or a time of day today. A second argument's time of day is added.")
                        .example("timestamp('2024-03-10T14:05:00+02:00')", "2024-03-10 12:05:00")
                        .example("timestamp('2024-03-10', '08:30')", "2024-03-10 08:30:00")
                        .build(
                                "value: instant, [plus: time] -> timestamp",
                                (call, in) -> in.size() == 1 ? in.get(0) : call.call("addtime", in.get(0), in.get(1))),
                FunctionEntry.scalar("datetime")
                        .summary(
                                "The date and time as written, whatever offset follows, or as the clocks of a zone then show them; null for bad input.")
                        .example("datetime('2024-03-10 14:00:00+02:00', '-05:00')", "2024-03-10 07:00:00")
                        .build("time: string, [zone: string] -> timestamp", DateConversionFunctions::datetime),
                FunctionEntry.scalar("convert_tz")
                        .summary(
                                "What clocks show in one zone when they show this time in another; null for bad input. A zone is a name or an offset from -13:59 to +14:00.")
                        .example("convert_tz('2024-07-01 12:00:00', 'UTC', 'Europe/Paris')", "2024-07-01 14:00:00")
                        .build(
                                "time: any, from: string, to: string -> timestamp",
                                DateConversionFunctions::convertZone),
                FunctionEntry.scalar("makedate")
                        .summary(
                                "The date of a day of a year, running on into later years; null unless the day is above 0. Year 0 is 2000.")
                        .example("makedate(2024, 60)", "2024-02-29")
                        .java(
                                "year: double, day: double -> date",
                                in -> makeDate(Math.round(in.real(0)), Math.round(in.real(1)))),
                FunctionEntry.scalar("maketime")
                        .summary("A time of day; null if there is none such.")
                        .example("maketime(14, 5, 9.5)", "14:05:09.5")
                        .java(
                                "hour: double, minute: double, second: double -> time",
                                in -> makeTime(Math.round(in.real(0)), Math.round(in.real(1)), in.real(2))),
                FunctionEntry.scalar("sec_to_time")
                        .summary("The time of day so many seconds after midnight, wrapping round.")
                        .example("sec_to_time(-60)", "23:59:00")
                        .java("seconds: double -> time", in -> afterMidnight(in.real(0))),
                FunctionEntry.scalar("to_days")
                        .summary("The days since the year 0.")
                        .example("to_days('1970-01-01')", "719528")
                        .build(
                                "date: any -> long",
                                (call, in) -> Routine.sql("to_days", "{0} - DATE '1970-01-01' + " + DAYS_TO_1970)
                                        .call(Scalar.LONG, orNull(call, in.get(0), Scalar.DATE))),
                FunctionEntry.scalar("from_days")
                        .summary("The date so many days after the year 0 began; null past the year 9999.")
                        .example("from_days(719528)", "1970-01-01")
                        .java(
                                "days: long -> date",
                                in -> in.integer(0) < 0 || in.integer(0) > LAST_DAY
                                        ? null
                                        : LocalDate.ofEpochDay(in.integer(0) - DAYS_TO_1970)),
                FunctionEntry.scalar("to_seconds")
                        .summary("The seconds since the year 0. A number is read as YYYYMMDD or YYMMDD.")
                        .example("to_seconds(19700101)", "62167219200")
                        .build(
                                "time: any -> long",
                                (call, in) -> WallClock.call(
                                        Routine.java(
                                                "to_seconds",
                                                at -> at.instant(0).getEpochSecond() + DAYS_TO_1970 * SECONDS_A_DAY),
                                        List.of(timestamp(call, in.get(0))),
                                        Scalar.LONG,
                                        call.typing().zone())),
                FunctionEntry.scalar("unix_timestamp")
                        .summary(
                                "The seconds since 1970 at a time, or now; null outside the years 1970 to 3000. A number is read as YYYYMMDD or YYMMDD, perhaps followed by hhmmss.")
                        .example("unix_timestamp('1970-01-02 00:00:00.5')", "86400.5")
                        .build(
                                "-> long",
                                (call, in) -> Exprs.literal(call.typing().now().getEpochSecond()))
                        .build("time: any -> double", (call, in) -> EpochSeconds.unixTime(timestamp(call, in.get(0)))),
                FunctionEntry.scalar("epoch_ms")
                        .summary("A time as milliseconds since 1970, or those as a time.")
                        .example("epoch_ms('1970-01-02')", "86400000")
                        .example("epoch_ms(86400000)", "1970-01-02 00:00:00")
                        .build(
                                "time: timestamp -> long",
                                (call, in) -> call.typing().coerce(in.get(0), Scalar.LONG))
                        .build(
                                "milliseconds: long -> timestamp",
                                (call, in) -> call.typing().coerce(in.get(0), Scalar.TIMESTAMP)),
                FunctionEntry.scalar("from_unixtime")
                        .summary(
                                "The timestamp so many seconds after 1970 began, or its text in a format of date_format; null outside the years 1970 to 3000.")
                        .example("from_unixtime(86400.5)", "1970-01-02 00:00:00.5")
                        .example("from_unixtime(86400, '%W')", "Friday")
                        .build("seconds: double -> timestamp", (call, in) -> EpochSeconds.fromUnixTime(in.get(0)))
                        .build(
                                "seconds: double, format: string -> string",
                                (call, in) ->
                                        call.call("date_format", EpochSeconds.fromUnixTime(in.get(0)), in.get(1))));
    }

    private static Expr date(Typing typing, Expr value) {
        return value.type() == Scalar.TIMESTAMP && !Exprs.columns(value).isEmpty()
                ? WallClock.call(
                        Routine.sql("date", "CAST({0} AS DATE)", Routine.Trait.BY_MINUTE),
                        List.of(value),
                        Scalar.DATE,
                        typing.zone())
                : typing.coerce(value, Scalar.DATE);
    }

    /** Converts a value; text that does not fit gives null. */
    private static Expr orNull(CallSite call, Expr argument, Type type) {
        Expr value = Typing.spread(argument);
        return call.typing().cast(value, type, value.type().isString() ? Expr.OnFailure.NULL : Expr.OnFailure.ERROR);
    }

    private static Expr timestamp(CallSite call, Expr value) {
        return Typing.spread(value).type().isNumeric()
                ? WallClock.leave(
                        Routine.java("timestamp_of_digits", in -> ofDigits(in.real(0)))
                                .call(Scalar.TIMESTAMP, call.typing().coerce(value, Scalar.DOUBLE)),
                        call.typing().zone())
                : orNull(call, value, Scalar.TIMESTAMP);
    }

    private static @Nullable Instant ofDigits(double number) {
        if (!(number > 0 && number < 1e14)) {
            return null;
        }
        boolean hasTime = number >= 1e8;
        long date = (long) number / (hasTime ? 1_000_000 : 1);
        int time = hasTime ? (int) ((long) number % 1_000_000) : 0;
        try {
            return LocalDateTime.of(
                            (int) Patterns.fullYear(date / 10_000),
                            (int) (date / 100 % 100),
                            (int) (date % 100),
                            time / 10_000,
                            time / 100 % 100,
                            time % 100,
                            hasTime ? EpochSeconds.toInstant(number).get(ChronoField.NANO_OF_SECOND) : 0)
                    .toInstant(ZoneOffset.UTC);
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static @Nullable LocalTime afterMidnight(double seconds) {
        return Double.isFinite(seconds)
                ? LocalTime.ofInstant(EpochSeconds.toInstant(seconds % SECONDS_A_DAY), ZoneOffset.UTC)
                : null;
    }

    private static @Nullable LocalDate makeDate(long year, long day) {
        return year < 0 || year > 9999 || day < 1 || day > LAST_DAY
                ? null
                : LocalDate.of(year == 0 ? 2000 : (int) year, 1, 1).plusDays(day - 1);
    }

    private static @Nullable LocalTime makeTime(long hour, long minute, double second) {
        return hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second >= 60
                ? null
                : afterMidnight(hour * 3600.0 + minute * 60.0 + second);
    }

    private static Expr datetime(CallSite call, List<Expr> arguments) {
        ZoneId home = call.typing().zone();
        Routine routine = Routine.java("datetime", in -> {
            IsoTimes.Parts parts = IsoTimes.lenient(in.string(0));
            if (parts == null || parts.date() == null) {
                return null;
            }
            ZoneId from = Objects.requireNonNullElse(parts.offset(), home);
            return reading(
                    parts.date()
                            .atTime(Objects.requireNonNullElse(parts.time(), LocalTime.MIDNIGHT))
                            .truncatedTo(ChronoUnit.MICROS),
                    from,
                    in.size() > 1 ? zone(in.string(1)) : from);
        });
        return WallClock.call(routine, arguments, Scalar.TIMESTAMP, home);
    }

    private static Expr convertZone(CallSite call, List<Expr> in) {
        Expr time = in.get(0).type().isTimestamp() ? in.get(0) : orNull(call, in.get(0), Scalar.TIMESTAMP);
        return WallClock.call(
                Routine.java("convert_tz", at -> reading(at.wallClock(0), zone(at.string(1)), zone(at.string(2)))),
                List.of(time, in.get(1), in.get(2)),
                time.type(),
                call.typing().zone());
    }

    private static @Nullable Instant reading(LocalDateTime time, @Nullable ZoneId from, @Nullable ZoneId to) {
        return isUsual(from) && isUsual(to) && from != null && to != null
                ? time.atZone(from).withZoneSameInstant(to).toLocalDateTime().toInstant(ZoneOffset.UTC)
                : null;
    }

    private static boolean isUsual(@Nullable ZoneId zone) {
        return !(zone instanceof ZoneOffset offset)
                || (offset.getTotalSeconds() > -14 * 3600 && offset.getTotalSeconds() <= 14 * 3600);
    }

    private static @Nullable ZoneId zone(String name) {
        try {
            return ZoneId.of(name.strip());
        } catch (DateTimeException e) {
            return null;
        }
    }
}
