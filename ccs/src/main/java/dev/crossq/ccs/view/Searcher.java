package dev.crossq.ccs.view;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.search.Outages;
import dev.crossq.ccs.search.SearchScope;
import dev.crossq.ccs.search.Searches;
import dev.crossq.ccs.search.Target;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sends the searches of one read. A {@link View} decides which state of the indices they see. Thread-safe. */
public final class Searcher implements AutoCloseable {
    /** What keeps a searcher with no snapshot to one state, and why it has none. */
    private record Proof(JsonNode query, Versions versions, ClusterException refusal) {}

    private final Target target;
    private final SearchScope scope;
    private final @Nullable PointInTime snapshot;
    private final boolean ownsSnapshot;
    private final @Nullable Proof proof;
    private String preference = Searches.PREFERENCE;

    private Searcher(
            Target target,
            SearchScope scope,
            @Nullable PointInTime snapshot,
            boolean ownsSnapshot,
            @Nullable Proof proof) {
        this.target = target;
        this.scope = scope;
        this.snapshot = snapshot;
        this.ownsSnapshot = ownsSnapshot;
        this.proof = proof;
    }

    /** One that belongs to no view, and sees the indices as they are at each request. */
    public static Searcher live(Target target) {
        return new Searcher(target, target.scope(), null, false, null);
    }

    /** As {@link #live}, but of just the shard with this number in each index. */
    public static Searcher onShard(Target target, int shard) {
        Searcher searcher = live(target);
        searcher.preference = "_shards:" + shard;
        return searcher;
    }

    static Searcher owning(Target target, PointInTime snapshot) {
        return new Searcher(target, target.scope(), snapshot, true, null);
    }

    /** The snapshot may have more indices than the target. */
    static Searcher sharing(Target target, PointInTime snapshot) {
        SearchScope scope = target.scope();
        boolean same = snapshot.scope().names().equals(scope.names())
                && (snapshot.scope().expression().equals(scope.expression())
                        || (snapshot.scope().isClosed() && !snapshot.scope().reachesOthers()));
        return new Searcher(target, same ? scope : scope.amongOthers(), snapshot, false, null);
    }

    static Searcher proving(Target target, JsonNode query, Versions versions, ClusterException refusal) {
        return new Searcher(target, target.scope(), null, false, new Proof(query, versions, refusal));
    }

    Target target() {
        return target;
    }

    public SearchScope scope() {
        return scope;
    }

    /** Whether all its searches see the same documents. */
    public boolean isStable() {
        return snapshot != null || proof != null;
    }

    /** Why a stable searcher has no point in time, without which document numbers may move; null if it has one. */
    public @Nullable ClusterException refusal() {
        return proof == null ? null : proof.refusal();
    }

    /** Searches its scope or a part of it. The response has no hits if {@code hits} reads them. */
    public JsonNode search(SearchScope part, ObjectNode body, Activity activity, Searches.@Nullable HitsReader hits) {
        if (proof == null) {
            return Searches.send(part, snapshot, preference, body, activity, hits);
        }
        proof.versions().note(scope, proof.query());
        JsonNode response = Searches.send(part, null, body, activity, hits);
        proof.versions().verify(scope);
        return response;
    }

    /** A search that reads no hits. A remote that is down gives an empty response, if the statement allows that. */
    public JsonNode search(ObjectNode body, Activity activity) {
        try {
            return Searches.patiently(() -> search(scope, body, activity, null), activity);
        } catch (ClusterException e) {
            Outages.tolerate(scope, e, activity);
            return Json.object();
        }
    }

    /** Runs a search's aggregations, with the count that they are audited against. */
    public Aggregates aggregate(ObjectNode body, Activity activity) {
        return Aggregates.of(scope, body, audited -> search(audited, activity));
    }

    /** What {@link View#resume} needs. From now on an interruption leaves the snapshot open. */
    public JsonNode save() {
        return Objects.requireNonNull(snapshot).save();
    }

    /** Ends the read but leaves its snapshot open, to be resumed. */
    public void detach() {
        if (snapshot != null && ownsSnapshot) {
            snapshot.detach();
        }
    }

    @Override
    public void close() {
        if (snapshot != null && ownsSnapshot) {
            snapshot.close();
        }
    }
}
