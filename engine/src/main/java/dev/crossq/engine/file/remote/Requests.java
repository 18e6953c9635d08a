package dev.crossq.engine.file.remote;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Tasks;
import dev.crossq.ccs.http.Reply;
import dev.crossq.ccs.http.Retries;
import dev.crossq.engine.QueryException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One statement's requests for files: a few at once, repeated if a failure may pass, and explained if not. */
final class Requests {
    private static final int AT_ONCE = 8;
    private static final Retries RETRIES = new Retries(6, Duration.ofMillis(100));

    private final Activity activity;
    private final Semaphore inFlight;

    Requests(Activity activity) {
        this(activity, new Semaphore(AT_ONCE));
    }

    private Requests(Activity activity, Semaphore inFlight) {
        this.activity = activity;
        this.inFlight = inFlight;
    }

    <T> T get(Origin origin, @Nullable String range, Reply.Handler<T> handler) {
        Map<String, String> headers = range == null
                ? Map.of("Accept-Encoding", "identity")
                : Map.of("Accept-Encoding", "identity", "Range", range);
        return RETRIES.run(activity, () -> {
            try {
                inFlight.acquire();
            } catch (InterruptedException e) {
                throw activity.interrupted();
            }
            try {
                activity.listener().request("GET", origin.name() + (range == null ? "" : " " + range), null);
                return origin.get(headers, activity, handler);
            } finally {
                inFlight.release();
            }
        });
    }

    /** Works on the items in parallel. The first failure stops the rest. */
    <T, R> List<R> map(List<T> items, BiFunction<Requests, T, R> work) {
        return Tasks.map(items, AT_ONCE, (part, item) -> work.apply(new Requests(part, inFlight), item), activity);
    }

    /** Runs work on a file, so that its failure names the file. */
    <T> T about(String name, Supplier<T> work) {
        try {
            return work.get();
        } catch (ClusterException e) {
            activity.checkRunning();
            // The advice that follows a TLS failure is about the flags of clusters.
            String cause = String.valueOf(e.getMessage())
                    .replaceFirst("--ca-cert, or .*", "--file-ca-cert")
                    .replaceFirst("; it may need a client certificate.*", "");
            throw QueryException.from(new ClusterException(e.kind(), "cannot read " + name + ": " + cause, e), null);
        }
    }
}
