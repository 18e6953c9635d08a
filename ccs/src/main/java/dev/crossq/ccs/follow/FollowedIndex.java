package dev.crossq.ccs.follow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.Tasks;
import dev.crossq.ccs.document.Hit;
import dev.crossq.ccs.http.Request;
import dev.crossq.ccs.scan.Page;
import dev.crossq.ccs.search.SearchScope;
import dev.crossq.ccs.search.Searches;
import dev.crossq.ccs.search.Target;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where the reading of one index stands. A read that fails or must be repeated changes nothing. */
final class FollowedIndex {
    /** Each try at a failing index may take seconds, for which the others wait. */
    private static final long RETRY_NANOS = Duration.ofSeconds(30).toNanos();

    private final Map<Integer, FollowedShard> shards = new TreeMap<>();
    private Target target;
    private @Nullable String uuid;

    /** Its fields as they were before the source was last resolved, and as they have been seen since. */
    private JsonNode resolvedFields = Json.object();

    private @Nullable JsonNode newerFields;

    /** No document up to this number needs looking at, on any shard. It rises only once the index is written to. */
    private long floor = -1;

    private boolean busy;

    private boolean changed;
    private @Nullable Long failedAt;
    private int failures;

    FollowedIndex(Target target) {
        this.target = target;
    }

    /** As {@code _index} shows it. */
    String name() {
        return target.indices().get(0);
    }

    /** As its connection knows it. */
    String address() {
        return target.scope().indices().get(0).name();
    }

    SearchScope scope() {
        return target.scope();
    }

    long floor() {
        return floor;
    }

    /** Without an alias's filter, since the numbers that it hid would look like holes. */
    Target unfiltered() {
        SearchScope scope = target.scope();
        boolean alone = scope.expression().equals(address());
        return target.over(new SearchScope(
                scope.connection(),
                scope.prefix(),
                scope.expression(),
                alone ? null : SearchScope.among(List.of(address())),
                !alone,
                scope.indices()));
    }

    /** The query with that filter. */
    JsonNode restricted(JsonNode query) {
        JsonNode filter = target.scope().filter();
        return filter == null ? query : Queries.all(List.of(query, filter));
    }

    FollowedShard shard(int number) {
        return shards.computeIfAbsent(number, unused -> new FollowedShard(this, number));
    }

    Collection<FollowedShard> shards() {
        return shards.values();
    }

    /** Makes sure that every shard is among them, also those with no documents yet. */
    void findShards(Activity activity) {
        int known = target.scope().shards();
        IntStream.range(
                        0,
                        known > 0
                                ? known
                                : Searches.shards(Searches.send(unfiltered().scope(), Searches.nothing(), activity)))
                .forEach(this::shard);
    }

    void setUuid(@Nullable String uuid) {
        this.uuid = uuid;
    }

    boolean hasKnownIdentity() {
        return uuid != null;
    }

    /** The source has been resolved again, and this is now the way to the index. */
    void resolved(Target fresh) {
        target = fresh;
        resolvedFields = Objects.requireNonNullElse(newerFields, resolvedFields);
        newerFields = null;
    }

    boolean needsResolving() {
        return newerFields != null;
    }

    /** Just below the last document that has been dealt with, so that a search above it notices if that one goes. */
    private void raiseFloor() {
        floor = shards.values().stream()
                .mapToLong(shard -> Math.max(-1, shard.progress.floor() - 1))
                .min()
                .orElse(-1);
    }

    /** Takes a look at all its documents above {@code above}, which tells whether any are new. */
    void observed(long above, SeqNoStats seen, boolean allShardsAnswered) {
        boolean comparable = above == floor && shards.values().stream().allMatch(shard -> shard.accounted != null);
        boolean written = comparable
                && !seen.equals(shards.values().stream()
                        .map(shard -> Objects.requireNonNull(shard.accounted))
                        .reduce(SeqNoStats.NONE, SeqNoStats::plus));
        busy |= written;
        changed |= written || !comparable;
        failedAt = allShardsAnswered ? null : failedAt;
    }

    void touch() {
        changed = true;
    }

    boolean isDue() {
        return (changed || hasBacklog())
                && !needsResolving()
                && (failedAt == null || System.nanoTime() - failedAt > RETRY_NANOS);
    }

    /** A single failure may be a new index's shard that has yet to start. */
    boolean keepsFailing() {
        return failures > 1;
    }

    boolean hasBacklog() {
        return shards.values().stream().anyMatch(FollowedShard::hasBacklog);
    }

    /** The next of its new documents. Reads nothing more, and stays due, if the index cannot be reached. */
    List<Hit> read(Wanted wanted, Activity activity) {
        try {
            if (shards.isEmpty()) {
                findShards(activity);
            }
            List<Hit> hits = hasBacklog() ? readBacklog(wanted, activity) : readChanges(wanted, activity);
            failures = 0;
            return hits;
        } catch (ClusterException e) {
            failures++;
            failedAt = System.nanoTime();
            throw e;
        }
    }

    private List<Hit> readBacklog(Wanted wanted, Activity activity) {
        List<FollowedShard> behind =
                shards.values().stream().filter(FollowedShard::hasBacklog).toList();
        List<Page> pages = Tasks.map(
                behind, scope().connection().concurrency(), (part, shard) -> shard.readBacklog(wanted, part), activity);
        return IntStream.range(0, behind.size())
                .boxed()
                .flatMap(i -> behind.get(i).advanceBacklog(pages.get(i), activity).stream())
                .toList();
    }

    private List<Hit> readChanges(Wanted wanted, Activity activity) {
        if (busy) {
            raiseFloor();
        }
        List<FollowedShard> all = List.copyOf(shards.values());
        all.forEach(shard -> shard.accounted = null);
        boolean mapped = all.stream().allMatch(shard -> shard.mappedThrough != null);
        List<ShardRead> reads = Tasks.map(
                all,
                scope().connection().concurrency(),
                (part, shard) -> ShardRead.of(
                        shard, floor, Objects.requireNonNullElse(shard.mappedThrough, Long.MAX_VALUE), wanted, part),
                activity);
        if (wasMadeAnew(all, reads, activity)) {
            startAgain();
            return List.of();
        }
        if (!mapped && reads.stream().anyMatch(read -> !read.dealtWith().isEmpty()) && gainedFields(activity)) {
            // A document gets its number after its fields are mapped, so the next resolution covers all of these.
            IntStream.range(0, all.size())
                    .forEach(i -> all.get(i).mappedThrough = reads.get(i).through());
            return List.of();
        }
        IntStream.range(0, all.size()).forEach(i -> all.get(i).advance(reads.get(i), activity));
        changed = !reads.stream().allMatch(ShardRead::isComplete);

        return reads.stream().flatMap(read -> read.hits().stream()).toList();
    }

    /** An index of the same name counts from zero again. A replica that takes over does so from where it had got to. */
    private boolean wasMadeAnew(List<FollowedShard> all, List<ShardRead> reads, Activity activity) {
        boolean anew = false;
        for (int i = 0; i < all.size(); i++) {
            LastWrite was = all.get(i).last;
            LastWrite is = reads.get(i).formerLast();
            if (was != null && is != null && is.primaryTerm() > was.primaryTerm()) {
                activity.listener()
                        .warning(
                                "a shard of " + name()
                                        + " lost its latest writes when its primary failed; events written just then may have been missed");
                all.get(i).last = is;
            } else {
                anew |= was != null && is != null && !was.equals(is);
            }
        }
        String former = uuid;
        uuid = former == null ? null : Uuids.of(scope(), activity).getOrDefault(address(), former);
        return anew || !Objects.equals(former, uuid);
    }

    /** All its documents are new from now on, and may be mapped in another way. */
    void startAgain() {
        shards.clear();
        floor = -1;
        changed = true;
        resolvedFields = Json.object();
        newerFields = Json.object();
    }

    /** A statement takes a field that an index lacks for null, and would pass over documents that have come to have it. */
    private boolean gainedFields(Activity activity) {
        JsonNode fields = scope().connection()
                .json(
                        new Request("GET", "/" + scope().expression() + "/_field_caps", Map.of("fields", "*"), null),
                        activity)
                .path("fields");
        newerFields = fields.equals(resolvedFields) ? null : fields;
        return newerFields != null;
    }
}
