package dev.crossq.engine.function.time;

import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Scalar;
import java.time.Instant;
import java.time.temporal.ChronoField;

/** Converts between timestamps and seconds since 1970. Constants stay in Java, so that DuckDB need not be opened. */
final class EpochSeconds {

    /** The end of the years in which unix_timestamp and from_unixtime give a value. */
    private static final long LIMIT = 32_536_771_200L;

    private EpochSeconds() {}

    static Expr unixTime(Expr time) {
        Routine routine = Exprs.columns(time).isEmpty()
                ? Routine.java("constant unix_timestamp", in -> {
                    double seconds =
                            in.instant(0).getEpochSecond() + in.instant(0).get(ChronoField.NANO_OF_SECOND) / 1e9;
                    return isUnixTime(seconds) ? seconds : null;
                })
                : Routine.sql("unix_timestamp", "CASE WHEN " + isUnixTime("epoch({0})") + " THEN epoch({0}) END");
        return routine.call(Scalar.DOUBLE, time);
    }

    static Expr fromUnixTime(Expr seconds) {
        Routine routine = Exprs.columns(seconds).isEmpty()
                ? Routine.java("constant from_unixtime", in -> isUnixTime(in.real(0)) ? toInstant(in.real(0)) : null)
                : Routine.sql(
                        "from_unixtime",
                        "CASE WHEN " + isUnixTime("{0}") + " THEN make_timestamp(CAST({0} * 1000000 AS BIGINT)) END");
        return routine.call(Scalar.TIMESTAMP, seconds);
    }

    /** To the nearest microsecond. */
    static Instant toInstant(double seconds) {
        double whole = Math.floor(seconds);
        return Instant.ofEpochSecond((long) whole, Math.round((seconds - whole) * 1e6) * 1000);
    }

    private static boolean isUnixTime(double seconds) {
        return seconds >= 0 && seconds < LIMIT;
    }

    private static String isUnixTime(String seconds) {
        return seconds + " >= 0 AND " + seconds + " < " + LIMIT;
    }
}
