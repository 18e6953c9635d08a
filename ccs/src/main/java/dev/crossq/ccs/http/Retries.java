package dev.crossq.ccs.http;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/** Repeats what fails with a {@link RetryableException}, waiting about twice as long each time. */
public record Retries(int attempts, Duration firstDelay) {
    /** Outlasts some ten seconds of trouble. */
    static final Retries STANDARD = new Retries(8, Duration.ofMillis(100));

    private static final int ATTEMPTS_IF_UNREACHABLE = 3;
    private static final Duration LONGEST_DELAY = Duration.ofSeconds(20);

    /** Gives the first success, or throws the last failure or the reason why the activity stopped. */
    public <T> T run(Activity activity, Supplier<T> attempt) {
        return activity.requesting(() -> repeat(activity, attempt));
    }

    private <T> T repeat(Activity activity, Supplier<T> attempt) {
        int unreachable = 0;
        for (int tried = 1; ; tried++) {
            try {
                return attempt.get();
            } catch (RetryableException e) {
                Throwable cause = e.getCause();
                if (tried >= attempts
                        || (cause instanceof ConnectException && ++unreachable >= ATTEMPTS_IF_UNREACHABLE)) {
                    throw cause instanceof ClusterException failure ? failure : e;
                }
                long ceiling = firstDelay.toMillis() << (tried - 1);
                long jittered = ThreadLocalRandom.current().nextLong(ceiling / 2, ceiling + 1);
                activity.pause(Duration.ofMillis(
                        Math.min(Math.max(jittered, e.delay().toMillis()), LONGEST_DELAY.toMillis())));
            }
        }
    }
}
