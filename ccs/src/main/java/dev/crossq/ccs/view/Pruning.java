package dev.crossq.ccs.view;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.search.IndexChanged;
import dev.crossq.ccs.search.IndexCounts;
import dev.crossq.ccs.search.SearchScope;
import dev.crossq.ccs.search.Searches;
import dev.crossq.ccs.search.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Leaves out of a snapshot the indices that have no match, and divides the rest so that no snapshot takes too many shards. */
final class Pruning {
    /** So few shards cost less to hold than to ask about. */
    private static final int FEW_SHARDS = 32;

    private final Versions versions;
    private final Activity activity;
    private final Map<SearchScope, Integer> counted = new ConcurrentHashMap<>();
    private final Set<SearchScope> batches = ConcurrentHashMap.newKeySet();

    Pruning(Versions versions, Activity activity) {
        this.versions = versions;
        this.activity = activity;
    }

    /** How many shards a snapshot of the scope must have. Routing may spare some of an alias's. */
    int shards(SearchScope scope) {
        if (scope.shards() > 0
                && scope.indices().stream().allMatch(index -> index.aliases().isEmpty())) {
            return scope.shards();
        }
        Integer known = counted.get(scope);
        int shards = known != null ? known : Searches.shards(Searches.send(scope, Searches.nothing(), activity));
        counted.put(scope, shards);
        return shards;
    }

    /**
     * Targets that between them have every match of the query.
     *
     * @param shared given if the statement reads these indices again
     */
    List<Target> batches(Target target, JsonNode query, @Nullable SharedIndices shared) {
        SearchScope scope = target.scope();
        if (scope.indices().size() == 1 || batches.contains(scope) || shards(scope) <= FEW_SHARDS) {
            return List.of(target);
        }
        Set<String> names = matching(scope, query);
        if (shared != null) {
            versions.verify(scope);
            versions.noteEmpty(scope, query, names);
        }
        List<SearchScope.Index> matching = scope.indices().stream()
                .filter(index -> names.contains(index.name()))
                .toList();
        if (matching.size() == scope.indices().size() && shards(scope) <= ContextBudget.MOST_SHARDS) {
            return List.of(target);
        }
        List<List<SearchScope.Index>> kinds = shared == null
                ? List.of(matching)
                : Stream.of(true, false)
                        .map(kept -> matching.stream()
                                .filter(index -> shared.isWorthKeeping(scope, index) == kept)
                                .sorted(SharedIndices.NEWEST_FIRST)
                                .toList())
                        .toList();
        List<Target> parts = kinds.stream()
                .flatMap(indices -> divide(indices, scope).stream())
                .flatMap(batch -> target.only(batch).stream())
                .toList();
        parts.forEach(part -> batches.add(part.scope()));
        return parts;
    }

    /** No index is left out on one response's word: a second search counts the matches outside those that the first named. */
    private Set<String> matching(SearchScope scope, JsonNode query) {
        JsonNode response = Searches.send(scope, IndexCounts.body(query), activity);
        if (!IndexCounts.addUp(response)) {
            return scope.names();
        }
        Set<String> names = IndexCounts.indices(response);
        if (!scope.names().containsAll(names)) {
            throw IndexChanged.joined(scope);
        }
        JsonNode elsewhere = Queries.all(List.of(query, Queries.not(SearchScope.among(names))));
        boolean whole = names.containsAll(scope.names())
                || Searches.total(Searches.send(scope, Searches.count(elsewhere), activity)) == 0;
        return whole ? names : scope.names();
    }

    private List<List<SearchScope.Index>> divide(List<SearchScope.Index> indices, SearchScope scope) {
        List<List<SearchScope.Index>> parts = new ArrayList<>();
        int all = shards(scope);
        int taken = ContextBudget.MOST_SHARDS;
        for (SearchScope.Index index : indices) {
            int shards = scope.estimateShards(List.of(index), all);
            if (parts.isEmpty() || taken + shards > ContextBudget.MOST_SHARDS) {
                parts.add(new ArrayList<>());
                taken = 0;
            }
            parts.get(parts.size() - 1).add(index);
            taken += shards;
        }
        return parts;
    }
}
