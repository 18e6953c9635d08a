package dev.crossq.engine.plan;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The argument values of one call of a Java routine. The typed getters are for arguments that are not null. */
public final class Arguments {
    private final @Nullable Object[] values;

    public Arguments(@Nullable Object[] values) {
        this.values = values;
    }

    public int size() {
        return values.length;
    }

    public @Nullable Object nullable(int index) {
        return values[index];
    }

    public Object get(int index) {
        return Objects.requireNonNull(values[index]);
    }

    public String string(int index) {
        return (String) get(index);
    }

    public long integer(int index) {
        return ((Number) get(index)).longValue();
    }

    public double real(int index) {
        return ((Number) get(index)).doubleValue();
    }

    public Instant instant(int index) {
        return (Instant) get(index);
    }

    /** A timestamp of a function that works on the wall clock. */
    public LocalDateTime wallClock(int index) {
        return LocalDateTime.ofInstant(instant(index), ZoneOffset.UTC);
    }

    public LocalTime time(int index) {
        return (LocalTime) get(index);
    }

    public List<?> list(int index) {
        return (List<?>) get(index);
    }
}
