package dev.crossq.ccs.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.ClusterException.Kind;
import dev.crossq.ccs.Flavor;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Tasks;
import dev.crossq.ccs.http.Request;
import dev.crossq.ccs.http.ResponseException;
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
final class PointInTime implements AutoCloseable {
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

    private final CompletableFuture<String> opening = new CompletableFuture<>();
    private volatile Flavor flavor;
    private volatile String id = "";
    private volatile long lastUsed = System.nanoTime();
    private volatile boolean held;
    private volatile boolean idledOut;
    private Runnable withdraw = () -> {};

    private PointInTime(SearchScope scope, Duration keepAlive, Flavor flavor, boolean resumed, Activity activity) {
        this.scope = scope;
        this.keepAlive = keepAlive;
        this.flavor = flavor;
        this.resumed = resumed;
        this.held = resumed;
        this.upkeep = activity.sequel();
    }

    /** @throws NoPointInTime if the cluster or the role has none */
    static PointInTime open(Batch batch, Duration keepAlive, Activity activity) {
        SearchScope scope = batch.scope();
        activity.checkRunning();
        PointInTime snapshot =
                new PointInTime(scope, keepAlive, scope.connection().flavor(activity), false, activity);
        ContextBudget.acquire(snapshot, batch, activity);
        return snapshot.start(snapshot::create, activity);
    }

    static PointInTime resume(SearchScope scope, JsonNode saved, Duration keepAlive, Activity activity) {
        Flavor flavor = saved.path("flavor").asText().equals(Flavor.ELASTICSEARCH.name())
                ? Flavor.ELASTICSEARCH
                : Flavor.OPENSEARCH;
        return new PointInTime(scope, keepAlive, flavor, true, activity)
                .start(() -> saved.path("id").asText(), activity);
    }

    private PointInTime start(Supplier<String> opener, Activity activity) {
        OPEN.add(this);
        Tasks.run(() -> {
            try {
                id = opener.get();
                opening.complete(id);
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

    private String create() {
        try {
            try {
                return createAs(flavor);
            } catch (ResponseException e) {
                if (Json.text(e.body()).contains("invalid id: [null]")) {
                    // OpenSearch's way of saying that every remote was skipped.
                    throw new ClusterException(Kind.FAILED, "no shard of " + scope.label() + " is available", e);
                }
                if (!isUnknownApi(e)) {
                    throw e;
                }
                // A proxy or a compatibility mode may have hidden which product this is.
                return createAs(flavor == Flavor.OPENSEARCH ? Flavor.ELASTICSEARCH : Flavor.OPENSEARCH, e);
            }
        } catch (ResponseException e) {
            String need = "reading " + scope.label() + " takes more than one request, which needs a point in time";
            if (e.kind() == Kind.DENIED) {
                throw new NoPointInTime(Kind.DENIED, need + ": " + e.getMessage(), e);
            }
            if (isUnknownApi(e)) {
                throw new NoPointInTime(
                        Kind.FAILED, need + " (OpenSearch 2.4 or Elasticsearch 7.12, or later): " + e.getMessage(), e);
            }
            throw new ClusterException(
                    e.kind(), "could not open a point in time on " + scope.label() + ": " + e.getMessage(), e);
        }
    }

    private static boolean isUnknownApi(ResponseException e) {
        return e.kind() != Kind.NOT_FOUND && Set.of(400, 404, 405, 501).contains(e.status());
    }

    private String createAs(Flavor other, ResponseException firstFailure) {
        try {
            return createAs(other);
        } catch (ResponseException e) {
            throw firstFailure;
        }
    }

    private String createAs(Flavor dialect) {
        String created = dialect == Flavor.OPENSEARCH
                ? Strays.open(scope, keepAlive, upkeep)
                : scope.connection()
                        .json(
                                new Request(
                                        "POST",
                                        "/" + scope.expression() + "/_pit",
                                        Map.of("keep_alive", keepAliveText()),
                                        null),
                                upkeep)
                        .path(idKey(dialect))
                        .asText();
        if (created.isEmpty()) {
            throw new ClusterException(Kind.FAILED, "the cluster gave no id for the point in time on " + scope.label());
        }
        flavor = dialect;
        return created;
    }

    private static String idKey(Flavor dialect) {
        return dialect == Flavor.OPENSEARCH ? "pit_id" : "id";
    }

    private String keepAliveText() {
        return keepAlive.toMillis() + "ms";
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

    /** The {@code pit} part of a search. */
    JsonNode reference() {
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
        return Json.object().put("id", id).put("keep_alive", keepAliveText());
    }

    void renewed(JsonNode response) {
        id = response.path("pit_id").asText(id);
    }

    /** A snapshot says nothing of the remotes and shards that were missing when it opened; only its size tells. */
    void checkCovers(int expectedShards, JsonNode firstResponse, Activity activity) {
        int shards = Searches.shards(firstResponse);
        if (shards < expectedShards
                && scope.byCluster().size() > 1
                && Outages.down(scope, activity).isEmpty()) {
            throw new SnapshotNotShared(scope);
        }
        if (shards < expectedShards && scope.hasRemotes()) {
            Gaps.reportSkipped(scope, firstResponse, activity);
        } else if (shards < expectedShards) {
            activity.incomplete(
                    "only " + shards + " of the " + expectedShards + " shards of " + scope.label() + " were available");
        }
    }

    ClusterException lost(ResponseException cause) {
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
        return Json.object().put("id", id).put("flavor", flavor.name());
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
                String path = flavor == Flavor.OPENSEARCH ? "/_search/point_in_time" : "/_pit";
                scope.connection()
                        .cleanUp(
                                new Request(
                                        "DELETE", path, Map.of(), Json.object().put(idKey(flavor), id)),
                                upkeep);
            }
        } catch (InterruptedException e) {
            interrupted = true;
        } catch (ClusterException | ExecutionException | TimeoutException e) {
            // It never opened, is gone already, or is out of reach and will expire.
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
