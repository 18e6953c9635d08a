package dev.crossq.engine.function.time;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.function.WallClock;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Scalar;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes and reads dates and times by a pattern. */
public final class DateFormatFunctions {
    private DateFormatFunctions() {}

    /** Seconds would reach this in the year 5138, and milliseconds did in 1973. */
    private static final double LEAST_MILLISECONDS = 1e11;

    private static final double MOST_MILLISECONDS = 253_402_300_800_000d;

    public static List<FunctionEntry> entries() {
        return List.of(
                FunctionEntry.scalar("date_format")
                        .summary(
                                "Writes a time by a MySQL pattern. Year %Y %y; month %m %c %M %b; day %d %e %D %j; weekday %W %a %w; week %U %u %V %v (modes 0 to 3) and its year %X %x; hour %H %k %h %I %l %p; minute %i; second %s %S %f; time %T %r; and %%.")
                        .example("date_format('2024-03-01 14:05:09', '%a %D %M, %l:%i %p')", "Fri 1st March, 2:05 PM")
                        .build("time: timestamp, pattern: string -> string", DateFormatFunctions::dateFormat)
                        .build(
                                "time: time, pattern: string -> string",
                                (call, in) -> call.call(
                                        "date_format", call.typing().coerce(in.get(0), Scalar.TIMESTAMP), in.get(1))),
                FunctionEntry.scalar("time_format")
                        .summary(
                                "Writes a time of day by a pattern of date_format. Parts of a date give zeros or null.")
                        .example("time_format('14:05:09', '%r')", "02:05:09 PM")
                        .java(
                                "time: time, pattern: string -> string",
                                in -> MySqlPattern.format(in.time(0), in.string(1))),
                FunctionEntry.scalar("str_to_date")
                        .summary("Reads a timestamp by a pattern of date_format; null if the text does not fit.")
                        .example("str_to_date('10/Mar/2024:14:05', '%d/%b/%Y:%H:%i')", "2024-03-10 14:05:00")
                        .build("text: string, pattern: string -> timestamp", DateFormatFunctions::read),
                FunctionEntry.scalar("format_datetime")
                        .summary("Writes a time by a pattern of Java's, such as yyyy-MM-dd HH:mm:ss.SSS.")
                        .example("format_datetime('2024-03-01 14:05:09', 'EEE d MMM, HH:mm')", "Fri 1 Mar, 14:05")
                        .build("time: instant, pattern: const string -> string", (call, in) -> {
                            JavaPattern pattern = new JavaPattern(call.text(1));
                            return writing(call, in, pattern::format, pattern.showsSeconds());
                        }),
                FunctionEntry.scalar("parse_datetime")
                        .summary("Reads a timestamp by a pattern of Java's; null if the text does not fit.")
                        .example("parse_datetime('10/Mar/2024', 'dd/MMM/yyyy')", "2024-03-10 00:00:00")
                        .build(
                                "text: string, pattern: const string -> timestamp",
                                (call, in) -> reading(call, in, new JavaPattern(call.text(1)))),
                FunctionEntry.scalar("to_char")
                        .summary(
                                "Writes a time by a pattern of Postgres's. Year YYYY YY IYYY; quarter Q; month MM Mon Month; week IW WW W; day DD DDD; weekday Dy Day D ID; hour HH24 HH12 AM; minute MI; second SS MS US; zone TZ OF. FM before an element drops its padding.")
                        .example("to_char('2024-03-01 14:05:09', 'Dy FMDD Mon, HH24:MI')", "Fri 1 Mar, 14:05")
                        .build(
                                "time: instant, pattern: const string -> string",
                                (call, in) -> writing(
                                        call,
                                        in,
                                        PatternTranslations.postgresWriter(call.text(1)),
                                        call.text(1).matches("(?is).*(SS|MS|US|FF).*"))),
                FunctionEntry.scalar("to_timestamp")
                        .summary(
                                "Reads a timestamp by a pattern of to_char, or from seconds since 1970; null if the text does not fit.")
                        .example("to_timestamp('10.03.2024 14:05', 'DD.MM.YYYY HH24:MI')", "2024-03-10 14:05:00")
                        .build(
                                "text: string, pattern: const string -> timestamp",
                                (call, in) -> reading(call, in, PatternTranslations.postgresReader(call.text(1))))
                        .build("seconds: double -> timestamp", (call, in) -> call.call("from_unixtime", in.get(0)))
                        .build("text: timestamp -> timestamp", (call, in) -> in.get(0)),
                FunctionEntry.scalar("strptime")
                        .summary("Reads a timestamp by a pattern of strftime; null if the text does not fit.")
                        .example(
                                "strptime('10/Mar/2024:14:05:09 +0100', '%d/%b/%Y:%H:%M:%S %z')", "2024-03-10 13:05:09")
                        .build(
                                "text: string, pattern: const string -> timestamp",
                                (call, in) -> reading(call, in, PatternTranslations.posixReader(call.text(1)))),
                FunctionEntry.scalar("get_format")
                        .summary(
                                "The pattern for a DATE, TIME or TIMESTAMP in the style USA, EUR, ISO, JIS or INTERNAL.")
                        .example("get_format(DATE, 'EUR')", "%d.%m.%Y")
                        .java(
                                "kind: word, style: string -> string",
                                in -> pattern(in.string(0), in.string(1).toUpperCase(Locale.ROOT))),
                FunctionEntry.scalar("strftime")
                        .summary(
                                "Writes a time, or seconds since 1970 (milliseconds above 10^11), by a POSIX pattern. Year %Y %y %C; month %m %B %b; day %d %e %j; weekday %A %a %w %u; week %U %V and its year %G %g; hour %H %k %I %p; minute %M; second %S; fraction %f %N %3N %Q; date %F %x; time %T %X; both %c %s; zone %Z %z %:z %::z %:::z %Ez; and %%.")
                        .example("strftime(86400.25, '%F %H:%M:%S.%3N%:z')", "1970-01-02 00:00:00.250+00:00")
                        .build(
                                "time: instant, pattern: string -> string",
                                (call, in) -> strftime(call, in.get(0), in.get(1)))
                        .build(
                                "seconds: double, pattern: string -> string",
                                (call, in) -> strftime(
                                        call,
                                        Routine.java("epoch_time", at -> ofEpoch(at.real(0)))
                                                .call(Scalar.TIMESTAMP, in.get(0)),
                                        in.get(1))));
    }

    private static Expr writing(
            CallSite call, List<Expr> in, Function<ZonedDateTime, String> writer, boolean showsSeconds) {
        ZoneId zone = call.typing().zone();
        Routine.Java code = at -> writer.apply(at.instant(0).atZone(zone));
        return new Routine(call.name() + " " + call.text(1), code, byMinuteUnless(showsSeconds))
                .call(Scalar.KEYWORD, in.get(0));
    }

    private static Expr reading(CallSite call, List<Expr> in, JavaPattern pattern) {
        ZoneId zone = call.typing().zone();
        return Routine.java(call.name() + " " + call.text(1), at -> pattern.read(at.string(0), zone))
                .call(Scalar.TIMESTAMP, in.get(0));
    }

    /** A pattern of letters would come out as it went in. */
    private static void refuseJavaPattern(CallSite call, Expr pattern, String instead) {
        if (Exprs.valueOf(pattern) instanceof String text
                && !text.contains("%")
                && text.matches("(?s).*(yy|YY|MM|dd|DD|HH).*")) {
            throw call.error(call.name() + " takes a pattern such as '%Y-%m-%d'", "for this one, write " + instead);
        }
    }

    private static Expr dateFormat(CallSite call, List<Expr> in) {
        refuseJavaPattern(call, in.get(1), "format_datetime or to_char");
        ZoneId zone = call.typing().zone();
        Routine.Java code = at -> MySqlPattern.format(at.wallClock(0), at.string(1));
        if (!(Exprs.valueOf(in.get(1)) instanceof String pattern)) {
            return WallClock.call(Routine.java("date_format", code), in, Scalar.KEYWORD, zone);
        }
        String translated = Exprs.columns(in).isEmpty() ? null : MySqlPattern.forDuckDb(pattern);
        Set<Routine.Trait> traits = byMinuteUnless(MySqlPattern.showsSeconds(pattern));
        return translated == null
                ? WallClock.call(new Routine("date_format " + pattern, code, traits), in, Scalar.KEYWORD, zone)
                : WallClock.call(
                        new Routine(
                                "native date_format " + pattern, new Routine.Template("strftime({0}, {1})"), traits),
                        List.of(in.get(0), Exprs.literal(translated)),
                        Scalar.KEYWORD,
                        zone);
    }

    private static Expr strftime(CallSite call, Expr time, Expr pattern) {
        refuseJavaPattern(call, pattern, "format_datetime or to_char");
        ZoneId zone = call.typing().zone();
        boolean showsSeconds = !(Exprs.valueOf(pattern) instanceof String text) || PosixPattern.showsSeconds(text);
        Routine.Java code = in -> PosixPattern.format(in.instant(0).atZone(zone), in.string(1));
        return new Routine(showsSeconds ? "strftime" : "strftime by minute", code, byMinuteUnless(showsSeconds))
                .call(Scalar.KEYWORD, time, pattern);
    }

    private static Set<Routine.Trait> byMinuteUnless(boolean showsSeconds) {
        return showsSeconds ? Set.of() : Set.of(Routine.Trait.BY_MINUTE);
    }

    private static @Nullable Instant ofEpoch(double number) {
        return Math.abs(number) < MOST_MILLISECONDS
                ? EpochSeconds.toInstant(Math.abs(number) > LEAST_MILLISECONDS ? number / 1000 : number)
                : null;
    }

    private static Expr read(CallSite call, List<Expr> arguments) {
        refuseJavaPattern(call, arguments.get(1), "parse_datetime or to_timestamp");
        ZoneId zone = call.typing().zone();
        LocalDate today = LocalDate.ofInstant(call.typing().now(), zone);
        return new Expr.Call(
                Routine.java("str_to_date", in -> {
                    LocalDateTime time = MySqlReader.read(in.string(0), in.string(1), today);
                    return time == null ? null : time.atZone(zone).toInstant();
                }),
                arguments,
                Scalar.TIMESTAMP);
    }

    private static @Nullable String pattern(String kind, String style) {
        int index = List.of("USA", "EUR", "ISO", "JIS", "INTERNAL").indexOf(style);
        List<String> patterns = switch (kind) {
            case "DATE" -> List.of("%m.%d.%Y", "%d.%m.%Y", "%Y-%m-%d", "%Y-%m-%d", "%Y%m%d");
            case "TIME" -> List.of("%h:%i:%s %p", "%H.%i.%s", "%H:%i:%s", "%H:%i:%s", "%H%i%s");
            case "TIMESTAMP", "DATETIME" ->
                List.of(
                        "%Y-%m-%d %H.%i.%s",
                        "%Y-%m-%d %H.%i.%s", "%Y-%m-%d %H:%i:%s", "%Y-%m-%d %H:%i:%s", "%Y%m%d%H%i%s");
            default -> throw QueryException.invalid("get_format takes DATE, TIME or TIMESTAMP, not " + kind);
        };
        return index < 0 ? null : patterns.get(index);
    }
}
