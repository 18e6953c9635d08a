package dev.crossq.ccs.resolve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Tasks;
import dev.crossq.ccs.http.Request;
import dev.crossq.ccs.http.ResponseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Asks which aliases and data streams lead to a pattern's indices. Neither {@code _field_caps} nor {@code _mapping}
 * says, and an index's name does not either, since lifecycle policies rename indices.
 */
final class Routes {
    private Routes() {}

    /** The matches of one pattern, with their routes as far as the role may learn them. */
    static List<Match> complete(String pattern, List<Match> matches, Activity activity) {
        List<Site> doubtful = matches.stream()
                .filter(match -> match.routes().contains(new Route(pattern, pattern, false, null))
                        && (match.shards() == 0 || match.routes().get(0).isNameless()))
                .map(Match::site)
                .distinct()
                .toList();
        Map<String, List<Route>> byIndex = new HashMap<>();
        Tasks.map(doubtful, site -> ask(site, pattern, activity), activity).forEach(byIndex::putAll);
        return matches.stream()
                .map(match -> match.withRoutes(byIndex.getOrDefault(match.name(), match.routes())))
                .toList();
    }

    /** By the index's name as users see it. */
    private static Map<String, List<Route>> ask(Site site, String pattern, Activity activity) {
        JsonNode response;
        try {
            response = site.connection().json(Request.get("/_resolve/index/" + site.address(pattern)), activity);
        } catch (ResponseException e) {
            return Map.of(); // The pattern still leads to them.
        }
        Map<String, List<Route>> routes = new HashMap<>();
        for (JsonNode alias : response.path("aliases")) {
            // Its filter and routing are not told, so it can only be searched by name.
            Route route = new Route(pattern, bare(alias.path("name")), false, null);
            alias.path("indices")
                    .forEach(index -> routes.computeIfAbsent(site.display(bare(index)), key -> new ArrayList<>())
                            .add(route));
        }
        for (JsonNode stream : response.path("data_streams")) {
            Route route = new Route(pattern, bare(stream.path("name")), true, null);
            stream.path("backing_indices").forEach(index -> routes.put(site.display(bare(index)), List.of(route)));
        }
        for (JsonNode index : response.path("indices")) {
            String name = bare(index.path("name"));
            routes.put(site.display(name), List.of(Route.of(pattern, name)));
        }
        return routes;
    }

    /** Without its cluster's name. */
    private static String bare(JsonNode name) {
        return name.asText().substring(name.asText().indexOf(':') + 1);
    }
}
