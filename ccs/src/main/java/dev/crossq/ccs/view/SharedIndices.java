package dev.crossq.ccs.view;

import dev.crossq.ccs.http.Connection;
import dev.crossq.ccs.search.SearchScope;
import dev.crossq.ccs.search.Target;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The indices that a statement reads more than once, and the snapshots that it keeps of them. Its view holds the lock. */
final class SharedIndices {
    private static final Pattern SERIAL = Pattern.compile("\\d[\\d._-]*$");

    /** Writes go to the index with the latest date or rollover number. */
    static final Comparator<SearchScope.Index> NEWEST_FIRST = Comparator.comparing(
                    (SearchScope.Index index) -> serial(index.name()))
            .reversed();

    private record Key(Connection connection, String index) {}

    private final Map<Key, SearchScope.Index> shared = new HashMap<>();
    /** Reached through aliases that hide different parts of them, so that no one snapshot can serve all their reads. */
    private final Set<Key> behindSeveralAliases = new HashSet<>();
    /** The newest, as many as can be kept. */
    private final Set<Key> worthKeeping = new HashSet<>();

    private final Map<Key, PointInTime> snapshots = new HashMap<>();
    private final Map<Connection, Integer> keptShards = new HashMap<>();

    void add(List<Target> reads) {
        if (reads.size() < 2) {
            return;
        }
        Map<Key, SearchScope.Index> seen = new HashMap<>(shared);
        for (Target read : reads) {
            for (Target target : withoutAliases(read)) {
                for (SearchScope.Index index : target.scope().indices()) {
                    Key key = key(target.scope(), index);
                    SearchScope.Index earlier = seen.putIfAbsent(key, index);
                    if (earlier != null) {
                        shared.putIfAbsent(key, earlier);
                        if (!earlier.aliases().equals(index.aliases())) {
                            behindSeveralAliases.add(key);
                        }
                    }
                }
            }
        }
        Map<Connection, Integer> shards = new HashMap<>();
        worthKeeping.clear();
        for (Map.Entry<Key, SearchScope.Index> index : shared.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(NEWEST_FIRST))
                .toList()) {
            int before = shards.getOrDefault(index.getKey().connection(), 0);
            int after = shards.merge(
                    index.getKey().connection(), Math.max(1, index.getValue().shards()), Integer::sum);
            if (before == 0 || after <= ContextBudget.MOST_SHARDS) {
                worthKeeping.add(index.getKey());
            }
        }
    }

    /** A snapshot of an alias has the alias's filter built in. One of its indices can serve reads under any name. */
    static List<Target> withoutAliases(Target target) {
        if (aliased(target) == 0) {
            return List.of(target);
        }
        List<Target> named = target.only(target.scope().indices());
        return named.stream().mapToLong(SharedIndices::aliased).sum() < aliased(target) ? named : List.of(target);
    }

    private static long aliased(Target target) {
        return target.scope().indices().stream()
                .filter(index -> !index.aliases().isEmpty())
                .count();
    }

    boolean includesAny(SearchScope scope) {
        return keys(scope).anyMatch(shared::containsKey);
    }

    boolean isWorthKeeping(SearchScope scope, SearchScope.Index index) {
        return worthKeeping.contains(key(scope, index));
    }

    /** The target in parts, each of which lies within one kept snapshot or outside them all. */
    List<Target> bySnapshot(Target target) {
        Map<Optional<PointInTime>, List<SearchScope.Index>> parts = target.scope().indices().stream()
                .collect(Collectors.groupingBy(
                        index -> Optional.ofNullable(snapshots.get(key(target.scope(), index))),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return parts.size() == 1
                ? List.of(target)
                : parts.values().stream()
                        .flatMap(part -> target.only(part).stream())
                        .toList();
    }

    /** For a part that {@link #bySnapshot} gave. */
    @Nullable
    PointInTime snapshotOf(SearchScope scope) {
        return snapshots.get(key(scope, scope.indices().get(0)));
    }

    boolean hasRoomFor(SearchScope scope, int shards) {
        int kept = keptShards.getOrDefault(scope.connection(), 0);
        return (kept == 0 || kept + shards <= ContextBudget.MOST_SHARDS)
                && keys(scope).anyMatch(worthKeeping::contains)
                && keys(scope).noneMatch(behindSeveralAliases::contains);
    }

    void keep(PointInTime snapshot, int shards) {
        keys(snapshot.scope()).forEach(key -> snapshots.put(key, snapshot));
        keptShards.merge(snapshot.scope().connection(), shards, Integer::sum);
    }

    private static Stream<Key> keys(SearchScope scope) {
        return scope.indices().stream().map(index -> key(scope, index));
    }

    private static Key key(SearchScope scope, SearchScope.Index index) {
        return new Key(scope.connection(), index.name());
    }

    private static String serial(String name) {
        Matcher digits = SERIAL.matcher(name);
        return digits.find() ? digits.group() : name;
    }
}
