package dev.crossq.ccs.follow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Tasks;
import dev.crossq.ccs.document.Hit;
import dev.crossq.ccs.document.Read;
import dev.crossq.ccs.http.ResponseException;
import dev.crossq.ccs.resolve.ResolvedSource;
import dev.crossq.ccs.schema.IndexSchema;
import dev.crossq.ccs.search.SearchScope;
import dev.crossq.ccs.search.Searches;
import dev.crossq.ccs.search.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The documents of a source, each given once, for as long as anyone asks. It outlasts a cluster's absence, and takes in
 * new indices and new fields.
 *
 * <p>The caller repeats a round: {@link #awaitChanges}, a plan over {@link #source} whose scans call {@link #read}, and
 * {@link #endRound}.
 */
public final class ChangeFeed {
    private static final Duration TICK = Duration.ofMillis(20);
    private static final long RESOLVE_AGAIN_NANOS = Duration.ofSeconds(2).toNanos();

    /** A round reads no further index once it has this many, which keeps memory flat. */
    private static final int ROUND_DOCUMENTS = 5_000;

    /** Lifecycle policies put such a copy, with the same documents, in an old index's place. */
    private static final Pattern COPY = Pattern.compile("(.*:)?((partial|restored|shrink|downsample)-.*|.*_shrunken)");

    private final Supplier<ResolvedSource> resolver;
    private final Activity activity;
    private final List<Watch> watches;

    /** Also those that have left the source, since one that was only unavailable must not start again. */
    private final Map<String, FollowedIndex> known = new HashMap<>();

    /** New indices whose place to start from is yet to be settled. */
    private final Set<String> newcomers = new HashSet<>();

    private final Set<Target> targets = Collections.newSetFromMap(new IdentityHashMap<>());
    private List<FollowedIndex> current = List.of();
    private Set<FollowedIndex> due = new LinkedHashSet<>();
    /** Those that the last round had no room for, which have the next to themselves. */
    private final Set<FollowedIndex> passedOver = new HashSet<>();

    private ResolvedSource resolved;
    private boolean mustResolve;
    private long resolveAt = System.nanoTime();
    private int readInRound;

    /**
     * Notes where every shard stands.
     *
     * @param resolver resolves the source again
     * @param activity ends the feed when it stops. It must not allow partial answers
     * @param patterns for each cluster, all that the source names there
     * @param withBacklog whether the documents that are there already are given too
     */
    public ChangeFeed(
            ResolvedSource source,
            Supplier<ResolvedSource> resolver,
            List<SearchScope> patterns,
            boolean withBacklog,
            Activity activity) {
        this.resolver = resolver;
        this.activity = activity;
        this.watches =
                patterns.stream().map(scope -> new Watch(scope, activity)).toList();
        this.resolved = source;
        patterns.forEach(scope -> Searches.send(scope, Searches.nothing(), activity));
        adopt(resolved.indices());
        takeBaseline(resolved.indices(), withBacklog);
        mustResolve = withBacklog; // The old documents may have fields that were mapped a moment ago.
    }

    private void adopt(List<IndexSchema> schemas) {
        List<FollowedIndex> indices = new ArrayList<>();
        for (IndexSchema schema : schemas) {
            Target target = resolved.targets(List.of(schema)).get(0);
            Target byName = target.only(target.scope().indices()).get(0);
            FollowedIndex index = known.computeIfAbsent(schema.name(), name -> new FollowedIndex(byName));
            index.resolved(byName);
            indices.add(index);
        }
        for (FollowedIndex index : current) {
            if (!indices.contains(index) && index.hasBacklog()) {
                activity.warn(index.name() + " has gone before all its documents were read");
            }
        }
        current = indices;
        watches.forEach(watch -> watch.resolved(indices));
    }

    private void takeBaseline(List<IndexSchema> schemas, boolean withBacklog) {
        List<Target> byCluster = resolved.targets(schemas).stream()
                .flatMap(target -> target.byCluster().stream())
                .toList();
        Tasks.map(
                byCluster,
                target -> {
                    Baseline.take(
                            target,
                            target.indices().stream()
                                    .map(known::get)
                                    .collect(Collectors.toMap(FollowedIndex::address, index -> index)),
                            withBacklog,
                            activity);
                    return target;
                },
                activity);
    }

    /** Returns once some index may have documents to read. */
    public void awaitChanges() {
        while (true) {
            watches.forEach(Watch::tend);
            resolveIfNeeded();
            due = current.stream()
                    .filter(index ->
                            index.isDue() && !newcomers.contains(index.name()) && !(mustResolve && index.hasBacklog()))
                    .filter(index -> watches.stream().allMatch(watch -> watch.isReachable() || !watch.covers(index)))
                    .collect(Collectors.toCollection(LinkedHashSet::new));
            if (!Collections.disjoint(due, passedOver)) {
                due.retainAll(passedOver);
            }
            passedOver.clear();
            if (!due.isEmpty()) {
                readInRound = 0;
                return;
            }
            activity.pause(TICK);
        }
    }

    private void resolveIfNeeded() {
        boolean needed = mustResolve
                || watches.stream().anyMatch(Watch::hasUnknownIndices)
                || current.stream().anyMatch(FollowedIndex::needsResolving);
        if (!needed || System.nanoTime() - resolveAt < 0 || !watches.stream().allMatch(Watch::isReachable)) {
            return;
        }
        try {
            ResolvedSource fresh = resolver.get();
            if (watches.stream().anyMatch(Watch::isTroubled) && fresh.indices().size() < current.size()) {
                throw new ClusterException(ClusterException.Kind.FAILED, "some indices cannot be listed");
            }
            fresh.indices().stream()
                    .filter(index -> !known.containsKey(index.name()))
                    .forEach(index -> newcomers.add(index.name()));
            resolved = fresh;
            adopt(fresh.indices());
            mustResolve = true; // Should one of them fail.
            fresh.indices().stream()
                    .filter(index -> newcomers.contains(index.name()))
                    .forEach(this::welcome);
            mustResolve = false;
        } catch (ClusterException e) {
            activity.warn("waiting to read new indices and fields: " + passing(e, activity));
            resolveAt = System.nanoTime() + RESOLVE_AGAIN_NANOS;
        }
    }

    private void welcome(IndexSchema schema) {
        FollowedIndex index = Objects.requireNonNull(known.get(schema.name()));
        if (COPY.matcher(schema.name()).matches()) {
            takeBaseline(List.of(schema), false);
        } else {
            index.touch();
            index.setUuid(Uuids.of(index.scope(), activity).get(index.address()));
        }
        newcomers.remove(schema.name());
    }

    /** The failure's message if time may mend it. Otherwise it is thrown. */
    static String passing(ClusterException failure, Activity activity) {
        activity.checkRunning();
        if (failure.kind() != ClusterException.Kind.FAILED && failure.kind() != ClusterException.Kind.NOT_FOUND) {
            throw failure;
        }
        return String.valueOf(failure.getMessage());
    }

    /** All the indices, so that the fields stay the same from round to round, but targets only for those that are due. */
    public ResolvedSource source() {
        ResolvedSource whole = resolved;
        return new ResolvedSource() {
            @Override
            public List<IndexSchema> indices() {
                return whole.indices();
            }

            @Override
            public List<Target> targets(List<IndexSchema> group) {
                List<IndexSchema> some = group.stream()
                        .filter(index -> due.contains(known.get(index.name())))
                        .toList();
                List<Target> found = some.isEmpty() ? List.of() : whole.targets(some);
                targets.addAll(found);
                return found;
            }
        };
    }

    /** Whether a target comes from {@link #source}. */
    public boolean follows(Target target) {
        return targets.contains(target);
    }

    /** The new documents of a target that match, or some of them. They are never given again. */
    public synchronized List<@Nullable Object[]> read(Target target, JsonNode query, List<Read> reads) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (String name : target.indices()) {
            FollowedIndex index = known.get(name);
            if (index == null || !due.remove(index)) {
                continue;
            }
            if (readInRound >= ROUND_DOCUMENTS) {
                passedOver.add(index);
            } else {
                List<Hit> hits = read(index, new Wanted(query, reads));
                readInRound += hits.size();
                hits.forEach(hit -> rows.add(hit.row()));
            }
        }
        return rows;
    }

    private List<Hit> read(FollowedIndex index, Wanted wanted) {
        try {
            return index.read(wanted, activity);
        } catch (ClusterException e) {
            if (e instanceof ResponseException refused && refused.causedBy("index_closed_exception")) {
                mustResolve = true;
                return List.of();
            }
            String reason = passing(e, activity);
            if (!(e.getCause() instanceof ResponseException response
                    && response.causedBy("index_not_found_exception"))) {
                if (index.keepsFailing()) {
                    activity.warn("waiting for " + index.name() + ": " + reason);
                }
            } else if (index.scope().expression().equals(index.address())) {
                if (index.hasBacklog()) {
                    activity.warn(index.name() + " was deleted before all its documents were read");
                }
                index.startAgain();
            } else {
                mustResolve = true;
            }
            return List.of();
        }
    }

    /** Passes over the new documents of the indices that the plan had no use for. */
    public void endRound() {
        due.forEach(index -> read(index, Wanted.NOTHING));
        due.clear();
        targets.clear();
    }
}
