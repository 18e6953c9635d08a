package dev.crossq.engine.function;

import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Type;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** Lets routines work on the statement's wall clock, while timestamps stay instants everywhere else. */
public final class WallClock {
    /** The name of the routine of {@link #enter}, which shifts by whole minutes. */
    public static final String ENTER = "wall_clock";

    private WallClock() {}

    public static Expr call(Routine routine, List<Expr> arguments, Type type, ZoneId zone) {
        return leave(
                new Expr.Call(
                        routine,
                        arguments.stream()
                                .map(argument -> enter(argument, zone))
                                .toList(),
                        type),
                zone);
    }

    /** The timestamp that UTC shows as {@code zone} shows this one. Other types stay as they are. */
    public static Expr enter(Expr value, ZoneId zone) {
        if (zone.equals(ZoneOffset.UTC) || !value.type().isTimestamp()) {
            return value;
        }
        return Routine.java(
                        ENTER,
                        in -> LocalDateTime.ofInstant(in.instant(0), zone).toInstant(ZoneOffset.UTC))
                .call(value.type(), value);
    }

    /** The reverse of {@link #enter}. */
    public static Expr leave(Expr value, ZoneId zone) {
        if (zone.equals(ZoneOffset.UTC) || !value.type().isTimestamp()) {
            return value;
        }
        return Routine.java(
                        "from_wall_clock", in -> in.wallClock(0).atZone(zone).toInstant())
                .call(value.type(), value);
    }
}
