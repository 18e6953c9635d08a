package dev.crossq.ccs.follow;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Tasks;
import dev.crossq.ccs.Wildcards;
import dev.crossq.ccs.search.SearchScope;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The followed indices of one cluster. It is polled in the background, so that a cluster that is down holds up no other. */
final class Watch {
    /** An event shows within about this time of becoming searchable. */
    static final Duration INTERVAL = Duration.ofMillis(700);

    /** The shards of a new index take a moment to start, which is worth no warning. */
    private static final int POLLS_BEFORE_WARNING = 3;

    private final SearchScope patterns;
    private final Activity activity;
    private final Set<String> others = new HashSet<>();
    private final Set<String> unknown = new HashSet<>();
    private List<FollowedIndex> indices = List.of();
    private @Nullable CompletableFuture<Poll> running;
    private long startedAt = System.nanoTime() - INTERVAL.toNanos();
    private int troubledPolls;
    private boolean reachable = true;

    Watch(SearchScope patterns, Activity activity) {
        this.patterns = patterns;
        this.activity = activity;
    }

    boolean covers(FollowedIndex index) {
        Function<String, String> cluster = name -> name.substring(0, name.indexOf(':') + 1);
        return index.scope().connection().equals(patterns.connection())
                && cluster.apply(index.address()).isEmpty() != patterns.hasRemotes()
                && Wildcards.matches(cluster.apply(patterns.expression()), cluster.apply(index.address()));
    }

    /** The source has been resolved since the last poll, so any index that it still lacks is one that it leaves out. */
    void resolved(Collection<FollowedIndex> all) {
        indices = all.stream().filter(this::covers).toList();
        others.addAll(unknown);
        indices.forEach(index -> others.remove(index.address()));
        unknown.clear();
    }

    boolean hasUnknownIndices() {
        return !unknown.isEmpty();
    }

    boolean isTroubled() {
        return troubledPolls > 0;
    }

    boolean isReachable() {
        return reachable;
    }

    /** Sends a poll if it is time for one, and takes in an answer if one has come. */
    void tend() {
        CompletableFuture<Poll> poll = running;
        if (poll != null && poll.isDone()) {
            running = null;
            try {
                takeIn(Tasks.await(poll, activity));
            } catch (ClusterException e) {
                reachable = false;
                setTrouble(ChangeFeed.passing(e, activity));
            }
        }
        if (running == null && System.nanoTime() - startedAt >= INTERVAL.toNanos()) {
            startedAt = System.nanoTime();
            Map<String, Long> floors =
                    indices.stream().collect(Collectors.toMap(FollowedIndex::address, FollowedIndex::floor));
            Set<String> leftOut = Set.copyOf(others);
            running = Tasks.start(() -> Poll.of(patterns, floors, leftOut, activity));
        }
    }

    private void takeIn(Poll poll) {
        reachable = true;
        setTrouble(poll.trouble());
        Set<String> names = new HashSet<>(poll.found().keySet());
        for (FollowedIndex index : indices) {
            names.remove(index.address());
            SeqNoStats found = poll.found().get(index.address());
            if (poll.floors().containsKey(index.address()) && (found != null || poll.trouble() == null)) {
                index.observed(
                        Objects.requireNonNull(poll.floors().get(index.address())),
                        Objects.requireNonNullElse(found, SeqNoStats.NONE),
                        poll.trouble() == null);
            }
        }
        names.removeAll(others);
        unknown.addAll(names);
    }

    private void setTrouble(@Nullable String trouble) {
        if (trouble == null && troubledPolls >= POLLS_BEFORE_WARNING) {
            activity.listener().warning(patterns.label() + " answers again, and what came meanwhile follows");
        }
        troubledPolls = trouble == null ? 0 : troubledPolls + 1;
        if (troubledPolls == POLLS_BEFORE_WARNING) {
            activity.listener().warning("waiting for " + patterns.label() + ": " + trouble);
        }
    }
}
