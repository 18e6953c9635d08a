package dev.crossq.ccs.resolve;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.http.Connection;
import dev.crossq.ccs.schema.IndexSchema;
import dev.crossq.ccs.search.ClusterTarget;
import dev.crossq.ccs.search.SearchScope;
import dev.crossq.ccs.search.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A source's indices, and the expressions that search any choice of them exactly. */
final class Resolved implements ResolvedSource {
    private final List<Match> matches;
    private final Map<String, Set<String>> reach;
    private final Activity activity;
    private final Set<String> checkedPatterns = ConcurrentHashMap.newKeySet();

    /** @param reach for each pattern on each cluster, all the indices that it matches, excluded or not */
    Resolved(List<Match> matches, Map<String, Set<String>> reach, Activity activity) {
        this.matches = matches;
        this.reach = reach;
        this.activity = activity;
    }

    @Override
    public List<IndexSchema> indices() {
        return Collections.unmodifiableList(matches);
    }

    @Override
    public List<Target> targets(List<IndexSchema> group) {
        Map<Connection, List<Match>> byConnection = new LinkedHashMap<>();
        group.stream()
                .map(Match.class::cast)
                .forEach(match -> byConnection
                        .computeIfAbsent(match.site().connection(), key -> new ArrayList<>())
                        .add(match));
        List<Target> targets = new ArrayList<>();
        for (List<Match> members : byConnection.values()) {
            if (!fitsPatterns(members)) {
                members.forEach(this::checkNothingWasDropped);
            }
            for (SearchScope scope : scopes(members)) {
                targets.add(new ClusterTarget(
                        scope,
                        names -> scopes(members.stream()
                                .filter(match -> names.contains(match.address()))
                                .toList())));
            }
        }
        return targets;
    }

    /** OpenSearch leaves unavailable indices out of {@code _field_caps}; only a search of the pattern shows that. */
    private void checkNothingWasDropped(Match match) {
        for (Route route : match.routes()) {
            Site site = match.site();
            if (match.shards() == 0
                    && !route.pattern().equals(match.index())
                    && checkedPatterns.add(site.display(route.pattern()))) {
                ClusterTarget.checkAvailable(
                        SearchScope.of(site.connection(), site.prefix(), site.address(route.pattern())), activity);
            }
        }
    }

    private List<SearchScope> scopes(List<Match> members) {
        if (fitsPatterns(members)) {
            return List.of(scope(members, patterns(members), null, false));
        }
        List<SearchScope> scopes = new ArrayList<>();
        Map<Optional<JsonNode>, List<Match>> byFilter = new LinkedHashMap<>();
        List<Match> behindAliases = new ArrayList<>();
        for (Match match : members) {
            if (match.routes().stream().anyMatch(Route::givesAll)) {
                byFilter.computeIfAbsent(Optional.empty(), key -> new ArrayList<>())
                        .add(match);
            } else if (match.routes().stream().allMatch(Route::transparent)) {
                ArrayNode filters = Json.array();
                match.routes().forEach(route -> filters.add(route.filter()));
                byFilter.computeIfAbsent(
                                Optional.of(Json.object("bool", Json.object("should", filters))),
                                key -> new ArrayList<>())
                        .add(match);
            } else {
                behindAliases.add(match);
            }
        }
        byFilter.forEach((filter, alike) -> IndexExpressions.divide(alike, Match::address)
                .forEach(part -> scopes.add(
                        scope(part, part.stream().map(Match::address).toList(), filter.orElse(null), false))));
        if (!behindAliases.isEmpty()) {
            ArrayNode names = Json.array();
            behindAliases.forEach(match -> names.add(match.address()));
            scopes.add(scope(behindAliases, patterns(behindAliases), Queries.leaf("terms", "_index", names), true));
        }
        return scopes;
    }

    /** Whether the patterns that reach these indices reach no others, and fit one request. */
    private boolean fitsPatterns(List<Match> members) {
        Set<String> names = members.stream().map(Match::name).collect(Collectors.toSet());
        return IndexExpressions.divide(patterns(members), pattern -> pattern).size() == 1
                && members.stream()
                        .flatMap(match -> match.routes().stream()
                                .map(route -> match.site().display(route.pattern())))
                        .distinct()
                        .allMatch(pattern -> names.containsAll(reach.getOrDefault(pattern, Set.of())));
    }

    private static List<String> patterns(List<Match> members) {
        return members.stream()
                .flatMap(match ->
                        match.routes().stream().map(route -> match.site().address(route.pattern())))
                .distinct()
                .toList();
    }

    private static SearchScope scope(
            List<Match> members, List<String> names, @Nullable JsonNode filter, boolean reachesOthers) {
        Site site = members.get(0).site();
        List<SearchScope.Index> indices = members.stream()
                .map(match -> new SearchScope.Index(
                        match.address(),
                        match.shards(),
                        match.window(),
                        match.mapping().size()))
                .toList();
        return new SearchScope(
                site.connection(), site.prefix(), String.join(",", names), filter, reachesOthers, indices);
    }
}
