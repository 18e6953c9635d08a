package dev.crossq.ccs.resolve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException.Kind;
import dev.crossq.ccs.Tasks;
import dev.crossq.ccs.Wildcards;
import dev.crossq.ccs.http.ResponseException;
import dev.crossq.ccs.resolve.Descriptions.Description;
import dev.crossq.ccs.schema.FieldCapabilities;
import dev.crossq.ccs.schema.Mapping;
import dev.crossq.ccs.search.SearchScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Looks up a connection's own indices, by the most telling API that the user may call. */
final class OwnIndices {
    static final Map<String, String> LENIENT = Map.of("ignore_unavailable", "true");

    private final Site site;
    private final Activity activity;

    OwnIndices(Site site, Activity activity) {
        this.site = site;
        this.activity = activity;
    }

    /**
     * The matches of each pattern.
     *
     * @param twins patterns that are looked up only in case they match
     */
    Map<String, List<Match>> find(Set<String> required, Set<String> twins) {
        Set<String> patterns = new LinkedHashSet<>(required);
        patterns.addAll(twins);
        Map<String, List<Match>> found = new ConcurrentHashMap<>();
        for (List<String> batch : IndexExpressions.divide(patterns, pattern -> pattern)) {
            boolean described = describe(batch, found);
            List<String> doubtful = batch.stream()
                    .filter(pattern -> !described
                            || (required.contains(pattern)
                                    && found.getOrDefault(pattern, List.of()).isEmpty()))
                    .toList();
            Tasks.map(
                    doubtful,
                    pattern -> {
                        boolean settled = !described
                                && batch.size() > 1
                                && describe(List.of(pattern), found)
                                && !found.getOrDefault(pattern, List.of()).isEmpty();
                        if (!settled) {
                            found.put(pattern, withFewerRights(pattern, required.contains(pattern)));
                        }
                        return pattern;
                    },
                    activity);
        }
        return found;
    }

    /** Whether one request told what each of the patterns matches. */
    private boolean describe(List<String> patterns, Map<String, List<Match>> found) {
        List<Description> descriptions = get("/" + String.join(",", patterns));
        if (descriptions == null) {
            return false;
        }
        Map<String, List<Match>> matches = new HashMap<>();
        for (Description description : descriptions) {
            boolean explained = false;
            for (String pattern : patterns) {
                List<Route> routes = routes(pattern, description);
                if (routes.isEmpty() && patterns.size() == 1) {
                    routes = List.of(Route.of(pattern, description.index()));
                }
                if (!routes.isEmpty()) {
                    explained = true;
                    JsonNode settings = description.rest().at("/settings/index");
                    matches.computeIfAbsent(pattern, key -> new ArrayList<>())
                            .add(new Match(
                                    site,
                                    description.index(),
                                    description.mapping(),
                                    settings.path("number_of_shards").asInt(),
                                    settings.path("max_result_window").asInt(SearchScope.DEFAULT_WINDOW),
                                    routes));
                }
            }
            if (!explained) {
                return false;
            }
        }
        found.putAll(matches);
        return true;
    }

    private static List<Route> routes(String pattern, Description description) {
        List<Route> routes = new ArrayList<>();
        for (String name : List.of(
                description.index(), description.rest().path("data_stream").asText(description.index()))) {
            boolean hidden = !description.rest().has("data_stream")
                    && description.rest().at("/settings/index/hidden").asBoolean();
            if (routes.isEmpty() && reaches(pattern, name, hidden)) {
                routes.add(new Route(pattern, name, true, null));
            }
        }
        if (routes.isEmpty()) {
            for (Map.Entry<String, JsonNode> alias :
                    description.rest().path("aliases").properties()) {
                if (reaches(
                        pattern,
                        alias.getKey(),
                        alias.getValue().path("is_hidden").asBoolean())) {
                    routes.add(new Route(
                            pattern,
                            alias.getKey(),
                            !alias.getValue().has("search_routing"),
                            alias.getValue().get("filter")));
                }
            }
        }
        return routes;
    }

    /** A wildcard passes over a hidden name, unless both start with a dot. */
    private static boolean reaches(String pattern, String name, boolean hidden) {
        return Wildcards.matches(pattern, name)
                && (!hidden || !Wildcards.isPattern(pattern) || pattern.startsWith("."));
    }

    /** Elasticsearch passes over forbidden indices in silence, so this also follows an empty answer. */
    private List<Match> withFewerRights(String pattern, boolean required) {
        CompletableFuture<JsonNode> capabilities =
                Tasks.start(() -> site.connection().json(FieldCapabilities.request(pattern), activity));
        List<Description> descriptions = get("/" + pattern + "/_mapping");
        Map<String, Mapping> byIndex = new TreeMap<>();
        if (descriptions != null) {
            descriptions.forEach(description -> byIndex.put(description.index(), description.mapping()));
        }
        try {
            FieldCapabilities.mappings(Tasks.await(capabilities, activity)).forEach(byIndex::putIfAbsent);
        } catch (ResponseException e) {
            if (required && byIndex.isEmpty() && e.kind() != Kind.NOT_FOUND) {
                throw e;
            }
        }
        return byIndex.entrySet().stream()
                .map(index ->
                        Match.guessed(site, pattern, index.getKey(), index.getValue(), SearchScope.DEFAULT_WINDOW))
                .toList();
    }

    private @Nullable List<Description> get(String path) {
        return Objects.requireNonNull(site.descriptions()).get(path, activity);
    }
}
