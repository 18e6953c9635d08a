package dev.crossq.ccs.http;

import dev.crossq.ccs.ClusterException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A failure that may pass, so that the exchange is worth repeating. It reaches the caller if it does not pass. */
public class RetryableException extends ClusterException {
    private final Duration delay;

    public RetryableException(String message) {
        this(message, Duration.ZERO, null);
    }

    /** @param delay how long the server asked to be left alone */
    public RetryableException(String message, Duration delay, @Nullable Throwable cause) {
        super(Kind.FAILED, message, cause);
        this.delay = delay;
    }

    Duration delay() {
        return delay;
    }
}
