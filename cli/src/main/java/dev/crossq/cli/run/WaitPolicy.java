package dev.crossq.cli.run;

import dev.crossq.cli.host.Context;
import dev.crossq.cli.host.Display;
import dev.crossq.cli.host.Failures;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Settings;
import dev.crossq.cli.settings.Value;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Tries again until {@code --wait} runs out. The time is shared by everything in a run. */
public final class WaitPolicy {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    private final Context context;
    private final Duration limit;
    private final long start = System.nanoTime();

    public WaitPolicy(Settings settings, Context context) {
        this.context = context;
        this.limit = settings.get(Flag.WAIT).map(Value::asDuration).orElse(Duration.ZERO);
    }

    boolean isNone() {
        return limit.isZero();
    }

    /** There is always one try, and another only while {@code repeatable} holds. */
    Outcome until(Supplier<Outcome> attempt, BooleanSupplier repeatable) {
        String said = "";
        for (Duration pause = FIRST_PAUSE; ; pause = shorter(pause.multipliedBy(2), LONGEST_PAUSE)) {
            Outcome outcome = attempt.get();
            Duration left = limit.minusNanos(System.nanoTime() - start);
            if (left.isNegative() || !outcome.mayPassLater() || !repeatable.getAsBoolean()) {
                return outcome;
            }
            if (!outcome.summary().equals(said)) {
                said = outcome.summary();
                context.messages().note("waiting up to " + Display.duration(left) + ": " + said);
            }
            if (!context.interrupts().sleep(shorter(pause, left))) {
                return Outcome.of(Failures.cancelled());
            }
        }
    }

    private static Duration shorter(Duration a, Duration b) {
        return a.compareTo(b) < 0 ? a : b;
    }
}
