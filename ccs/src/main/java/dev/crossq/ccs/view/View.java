package dev.crossq.ccs.view;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.ClusterNames;
import dev.crossq.ccs.Flavor;
import dev.crossq.ccs.search.NoPointInTime;
import dev.crossq.ccs.search.Outages;
import dev.crossq.ccs.search.SearchScope;
import dev.crossq.ccs.search.Searches;
import dev.crossq.ccs.search.SkippedClusters;
import dev.crossq.ccs.search.Target;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One statement's view of the clusters, in which each index has one state. Thread-safe.
 *
 * <ul>
 *   <li>An index that is read once, in one request, is simply searched.
 *   <li>A read that takes several requests gets a point in time of its own.
 *   <li>An index that is read more than once is {@link #share shared}: its first read opens a point in time, which stays for the rest.
 *   <li>Where no point in time can be kept, {@link Versions} proves that the documents did not change.
 * </ul>
 */
public final class View implements AutoCloseable {
    private final Duration keepAlive;
    private final Activity activity;
    private final Versions versions;
    private final Pruning pruning;
    private final SharedIndices shared = new SharedIndices();
    private final Set<SearchScope> checkedPatterns = ConcurrentHashMap.newKeySet();
    private final Set<PointInTime> kept = ConcurrentHashMap.newKeySet();
    private volatile boolean committed;

    public View(Duration keepAlive, Activity activity) {
        this.keepAlive = keepAlive;
        this.activity = activity;
        versions = new Versions(activity);
        pruning = new Pruning(versions, activity);
    }

    /** Announces reads before any of them starts. The indices that come up more than once are shared. */
    public synchronized void share(List<Target> reads) {
        shared.add(reads);
    }

    /** Says that rows have been given out, so that the statement can no longer start again if a pattern gains an index. */
    public void commit() {
        committed = true;
    }

    /** For a read's first request, which may be its only one. {@code query} matches at least what the read will see. */
    public Access<Searcher> read(Target target, JsonNode query) {
        return tolerating(target, () -> {
            if (isShared(target)) {
                return holdShared(target, query);
            } else if (!committed || target.scope().isClosed()) {
                return new Access.Granted<>(Searcher.live(target));
            }
            return ifOne(target.only(target.scope().indices()), named -> new Access.Granted<>(Searcher.live(named)));
        });
    }

    /** For a read that has turned out to take several requests. It starts afresh with the result, unless that is {@code first}. */
    public Access<Searcher> hold(Searcher first, JsonNode query) {
        if (first.isStable()) {
            return new Access.Granted<>(first);
        }
        return tolerating(
                first.target(),
                () -> ifOne(
                        apart(first.target()),
                        target -> ifOne(pruning.batches(target, query, null), batch -> openOwn(batch, query, false))));
    }

    /** For a read that a cursor will point into, and that therefore is never divided and shares nothing. */
    public Searcher readResumably(Target target) {
        checkPatterns(target);
        return Searcher.live(target);
    }

    /** As {@link #hold}, after {@link #readResumably}. */
    public Searcher holdResumably(Searcher first, JsonNode query) {
        Target whole = first.target();
        List<Target> batches = pruning.batches(whole, query, null);
        Target target = batches.size() == 1
                        && Objects.equals(
                                batches.get(0).scope().filter(), whole.scope().filter())
                ? batches.get(0)
                : whole;
        if (openOwn(target, query, false) instanceof Access.Granted<Searcher> granted) {
            return granted.value();
        }
        throw new ClusterException(
                ClusterException.Kind.FAILED,
                "one point in time does not cover all of " + whole.scope().label()
                        + "; two of its clusters may be the same one");
    }

    /** Goes on with the point in time that {@link Searcher#save} kept. */
    public Searcher resume(Target target, JsonNode saved) {
        return Searcher.owning(target, PointInTime.resume(target.scope(), saved, keepAlive, activity));
    }

    private synchronized boolean isShared(Target target) {
        return shared.includesAny(target.scope());
    }

    private Access<Searcher> holdShared(Target given, JsonNode query) {
        Target batch;
        synchronized (this) {
            List<Target> parts = SharedIndices.withoutAliases(given).stream()
                    .flatMap(target -> apart(target).stream())
                    .flatMap(target -> shared.bySnapshot(target).stream())
                    .toList();
            if (parts.size() == 1 && shared.snapshotOf(parts.get(0).scope()) == null) {
                parts = pruning.batches(parts.get(0), query, shared);
            }
            if (parts.size() != 1) {
                return new Access.Divided<>(parts);
            }
            batch = parts.get(0);
            PointInTime snapshot = shared.snapshotOf(batch.scope());
            if (snapshot != null) {
                return new Access.Granted<>(Searcher.sharing(batch, snapshot));
            } else if (shared.hasRoomFor(batch.scope(), pruning.shards(batch.scope()))) {
                return openShared(batch, query);
            }
        }
        return openOwn(batch, query, true);
    }

    private Access<Searcher> openShared(Target target, JsonNode query) {
        PointInTime snapshot;
        try {
            snapshot = open(target.scope());
        } catch (ClusterException e) {
            activity.checkRunning();
            return unpinned(target, query, e);
        }
        if (snapshot == null) {
            return new Access.Divided<>(target.byCluster());
        }
        kept.add(snapshot);
        shared.keep(snapshot, pruning.shards(target.scope()));
        versions.verify(target.scope());
        return new Access.Granted<>(Searcher.sharing(target, snapshot));
    }

    /** With {@code proven}, the snapshot must show what the statement's other reads of these indices see. */
    private Access<Searcher> openOwn(Target target, JsonNode query, boolean proven) {
        if (proven) {
            versions.note(target.scope(), query);
        }
        PointInTime snapshot;
        try {
            snapshot = open(target.scope());
        } catch (NoPointInTime e) {
            return unpinned(target, query, e);
        }
        if (snapshot == null) {
            return new Access.Divided<>(target.byCluster());
        }
        try {
            versions.verify(target.scope());
        } catch (RuntimeException e) {
            snapshot.close();
            throw e;
        }
        return new Access.Granted<>(Searcher.owning(target, snapshot));
    }

    private Access<Searcher> unpinned(Target target, JsonNode query, ClusterException refusal) {
        return new Access.Granted<>(Searcher.proving(target, query, versions, refusal));
    }

    /** Null if its clusters are all up but one snapshot misses some, as when two of the names lead to the same cluster. */
    private @Nullable PointInTime open(SearchScope scope) {
        int expected = pruning.shards(scope);
        PointInTime snapshot = PointInTime.open(scope, expected, keepAlive, activity);
        boolean sound = false;
        try {
            sound = covers(snapshot, expected);
            return sound ? snapshot : null;
        } finally {
            if (!sound) {
                snapshot.close();
            }
        }
    }

    /**
     * A snapshot says nothing of the remotes and shards that were missing when it opened; only its size tells. One of a data stream
     * may open for a role that then cannot search it.
     */
    private boolean covers(PointInTime snapshot, int expected) {
        SearchScope scope = snapshot.scope();
        if (!scope.hasRemotes()
                && !activity.allowsPartial()
                && scope.names().stream().noneMatch(name -> name.contains(".ds-"))) {
            return true;
        }
        JsonNode response = Searches.send(scope, snapshot, Searches.nothing(), activity, null);
        int shards = Searches.shards(response);
        if (shards >= expected) {
            return true;
        } else if (scope.byCluster().size() > 1 && Outages.down(scope, activity).isEmpty()) {
            return false;
        } else if (scope.hasRemotes()) {
            SkippedClusters.report(scope, response, activity);
        } else {
            activity.incomplete(
                    "only " + shards + " of the " + expected + " shards of " + scope.label() + " were available");
        }
        return true;
    }

    /** One snapshot would die with any of its clusters, and Elasticsearch cannot close the local part of one that has remotes. */
    private List<Target> apart(Target target) {
        Set<String> clusters = target.scope().byCluster().keySet();
        boolean apart = clusters.size() > 1
                && (activity.allowsPartial()
                        || (clusters.contains(ClusterNames.LOCAL)
                                && target.scope().connection().flavor(activity) == Flavor.ELASTICSEARCH));
        return apart ? target.byCluster() : List.of(target);
    }

    private void checkPatterns(Target target) {
        for (SearchScope pattern : target.patterns()) {
            if (checkedPatterns.add(pattern)) {
                Searches.send(pattern, Searches.nothing(), activity);
            }
        }
    }

    /** A remote that is down has no parts to read, if the statement allows a partial answer. */
    private Access<Searcher> tolerating(Target target, Supplier<Access<Searcher>> opening) {
        try {
            checkPatterns(target);
            return opening.get();
        } catch (ClusterException e) {
            Outages.tolerate(target.scope(), e, activity);
            return new Access.Divided<>(List.of());
        }
    }

    private static Access<Searcher> ifOne(List<Target> parts, Function<Target, Access<Searcher>> next) {
        return parts.size() == 1 ? next.apply(parts.get(0)) : new Access.Divided<>(parts);
    }

    @Override
    public void close() {
        kept.forEach(PointInTime::close);
    }
}
