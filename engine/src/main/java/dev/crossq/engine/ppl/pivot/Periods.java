package dev.crossq.engine.ppl.pivot;

import dev.crossq.engine.plan.TimeSpan;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.SortedSet;

/**
 * Cuts time into the equal periods of {@code timewrap}. They count back from the last point, and are numbered by their
 * distance from a reference. Days and weeks follow the clock, so that a change of its offset shifts no point.
 */
final class Periods {

    private final ZoneId clock;
    private final long length;
    private final long last;
    private final long lastNumber;

    Periods(TimeSpan span, SortedSet<Instant> points, Instant reference) {
        this.clock = span.unit().isTimeBased() ? span.zone().getRules().getOffset(points.last()) : span.zone();
        this.length = span.length().toMillis();
        this.last = points.stream().mapToLong(this::onClock).max().orElseThrow();
        this.lastNumber = Math.floorDiv(onClock(reference) - last, length);
    }

    /** How many periods the time lies before the reference. */
    long numberOf(Instant time) {
        return lastNumber + (last - onClock(time)) / length;
    }

    /** A time's place in any period, in whose order the rows come. A reading that the clock repeats has two. */
    long placeOf(Instant time) {
        return 2 * offset(time) + (isRepeat(time) ? 1 : 0);
    }

    /** The time at the same place around the last point. */
    Instant movedToLast(Instant time) {
        Instant reading = Instant.ofEpochMilli(last - Math.floorMod(last, length) + offset(time));
        ZonedDateTime moved = LocalDateTime.ofInstant(reading, ZoneOffset.UTC).atZone(clock);
        return (isRepeat(time) ? moved.withLaterOffsetAtOverlap() : moved).toInstant();
    }

    private long offset(Instant time) {
        return Math.floorMod(onClock(time), length);
    }

    private boolean isRepeat(Instant time) {
        return time.atZone(clock).withEarlierOffsetAtOverlap().toInstant().isBefore(time);
    }

    private long onClock(Instant time) {
        return time.toEpochMilli() + clock.getRules().getOffset(time).getTotalSeconds() * 1000L;
    }
}
