package dev.crossq.ccs.view;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.ClusterException.Kind;
import dev.crossq.ccs.Flavor;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Tasks;
import dev.crossq.ccs.http.Request;
import dev.crossq.ccs.http.ResponseException;
import dev.crossq.ccs.search.SearchScope;
import dev.crossq.ccs.search.Searches;
import dev.crossq.ccs.search.Snapshot;
import dev.crossq.ccs.search.SnapshotLost;
import dev.crossq.ccs.view.PointInTimeApi.Handle;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** A snapshot of a scope. It is kept alive while it is open, and closed when its activity stops or the process ends. */
final class PointInTime implements Snapshot, AutoCloseable {
    /** A blocked pipe or a join's other side may wait long, but a forgotten one must not pin old segments for ever. */
    private static final Duration LONGEST_IDLE = Duration.ofHours(1);

    private static final Duration OPENING_GRACE = Duration.ofSeconds(3);
    private static final Set<PointInTime> OPEN = ConcurrentHashMap.newKeySet();

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(PointInTime::abandon)));
        } catch (IllegalStateException alreadyShuttingDown) {
            // The activity's stop still closes it.
        }
    }

    private final SearchScope scope;
    private final Duration keepAlive;
    private final boolean resumed;
    /** Outlives the statement, since an aborted opening would leave a snapshot whose id is unknown. */
    private final Activity upkeep;

    private final CompletableFuture<Void> opening = new CompletableFuture<>();

    private volatile Handle handle = new Handle("", Flavor.OPENSEARCH);
    private volatile long lastUsed = System.nanoTime();
    private volatile boolean held;
    private volatile boolean idledOut;
    private Runnable withdraw = () -> {};

    private PointInTime(SearchScope scope, Duration keepAlive, boolean resumed, Activity activity) {
        this.scope = scope;
        this.keepAlive = keepAlive;
        this.resumed = resumed;
        this.held = resumed;
        this.upkeep = activity.sequel();
    }

    /** @throws NoPointInTime if the cluster or the role has none */
    static PointInTime open(SearchScope scope, int shards, Duration keepAlive, Activity activity) {
        activity.checkRunning();
        Flavor flavor = scope.connection().flavor(activity);
        PointInTime snapshot = new PointInTime(scope, keepAlive, false, activity);
        ContextBudget.acquire(snapshot, shards, activity);
        return snapshot.start(() -> PointInTimeApi.open(scope, flavor, keepAlive, snapshot.upkeep), activity);
    }

    static PointInTime resume(SearchScope scope, JsonNode saved, Duration keepAlive, Activity activity) {
        Flavor flavor = saved.path("flavor").asText().equals(Flavor.ELASTICSEARCH.name())
                ? Flavor.ELASTICSEARCH
                : Flavor.OPENSEARCH;
        return new PointInTime(scope, keepAlive, true, activity)
                .start(() -> new Handle(saved.path("id").asText(), flavor), activity);
    }

    private PointInTime start(Supplier<Handle> opener, Activity activity) {
        OPEN.add(this);
        Tasks.run(() -> {
            try {
                handle = opener.get();
                opening.complete(null);
            } catch (RuntimeException | Error e) {
                opening.completeExceptionally(e);
                return;
            }
            keepAlive();
        });
        withdraw = activity.onStop(this::abandon);
        try {
            Tasks.await(opening, activity);
            activity.checkRunning();
            return this;
        } catch (RuntimeException e) {
            abandon();
            activity.checkRunning();
            throw e;
        }
    }

    private void keepAlive() {
        Duration interval = keepAlive.dividedBy(4).plusMillis(1);
        while (OPEN.contains(this)) {
            try {
                upkeep.pause(interval);
                Duration idle = idle();
                if (idle.compareTo(LONGEST_IDLE) > 0 && idle.compareTo(keepAlive) > 0) {
                    idledOut = true;
                    abandon();
                } else if (idle.compareTo(interval) >= 0) {
                    scope.connection()
                            .json(
                                    new Request(
                                            "POST",
                                            "/_search",
                                            Map.of(),
                                            Searches.nothing().set("pit", toRequest())),
                                    upkeep);
                }
            } catch (ClusterException e) {
                // If the snapshot is gone, the next page will say so.
            }
        }
    }

    SearchScope scope() {
        return scope;
    }

    @Override
    public JsonNode reference() {
        if (idledOut) {
            throw new ClusterException(
                    Kind.FAILED,
                    "the snapshot of " + scope.label()
                            + " was released, as no rows were taken for an hour; run the query again");
        }
        touch();
        return toRequest();
    }

    void touch() {
        lastUsed = System.nanoTime();
    }

    Duration idle() {
        return Duration.ofNanos(System.nanoTime() - lastUsed);
    }

    private JsonNode toRequest() {
        return Json.object().put("id", handle.id()).put("keep_alive", keepAlive.toMillis() + "ms");
    }

    @Override
    public void renewed(JsonNode response) {
        handle = new Handle(response.path("pit_id").asText(handle.id()), handle.flavor());
    }

    @Override
    public ClusterException lost(ResponseException cause) {
        String message = resumed
                ? "the cursor has expired: the cluster no longer has its snapshot of " + scope.label()
                        + "; use --restart to begin again"
                : "the point in time on " + scope.label()
                        + " was lost before the last row was read: it expired, its node left or an index was deleted; run the query again";
        return new SnapshotLost(message, cause);
    }

    /** What {@link #resume} needs. From now on an interruption leaves the snapshot open. */
    JsonNode save() {
        held = true;
        return Json.object()
                .put("id", handle.id())
                .put("flavor", handle.flavor().name());
    }

    private void abandon() {
        release(!held);
    }

    void detach() {
        release(false);
    }

    @Override
    public void close() {
        release(true);
    }

    private synchronized void release(boolean delete) {
        if (!OPEN.contains(this)) {
            return;
        }
        boolean interrupted = Thread.interrupted();
        try {
            if (delete) {
                opening.get(OPENING_GRACE.toMillis(), TimeUnit.MILLISECONDS);
                PointInTimeApi.close(scope.connection(), handle, upkeep);
            }
        } catch (InterruptedException e) {
            interrupted = true;
        } catch (ExecutionException | TimeoutException e) {
            // It never opened.
        } finally {
            OPEN.remove(this);
            ContextBudget.release(this);
            upkeep.close();
            withdraw.run();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
