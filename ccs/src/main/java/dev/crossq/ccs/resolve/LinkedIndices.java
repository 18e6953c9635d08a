package dev.crossq.ccs.resolve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException.Kind;
import dev.crossq.ccs.Flavor;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.RemoteSchemaMode;
import dev.crossq.ccs.Tasks;
import dev.crossq.ccs.Wildcards;
import dev.crossq.ccs.http.Connection;
import dev.crossq.ccs.http.Request;
import dev.crossq.ccs.http.ResponseException;
import dev.crossq.ccs.http.ServerText;
import dev.crossq.ccs.schema.FieldCapabilities;
import dev.crossq.ccs.schema.Mapping;
import dev.crossq.ccs.search.IndexCounts;
import dev.crossq.ccs.search.SearchScope;
import dev.crossq.ccs.search.SkippedClusters;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Looks up the indices of linked clusters, which have no mapping API. OpenSearch leaves a remote out of
 * {@code _field_caps} whether it is down, forbidden or without such an index, so silence is followed by a search.
 */
final class LinkedIndices {
    /**
     * What the remotes say of one pattern.
     *
     * @param described the indices that {@code _field_caps} told of
     * @param undescribed the other indices, known by name only
     * @param incomplete whether a cluster did not answer, and the statement allows that
     */
    record Findings(List<Match> described, List<Match> undescribed, boolean incomplete) {}

    private static final Mapping UNKNOWN = Mapping.of(Json.object(), Json.object(), Flavor.OPENSEARCH);

    private final Connection main;
    private final Remotes remotes;
    private final SourcePattern pattern;
    private final String cluster;
    private final Activity activity;
    private final List<Match> described = new CopyOnWriteArrayList<>();
    private final List<Match> undescribed = new CopyOnWriteArrayList<>();
    private volatile boolean incomplete;

    LinkedIndices(Connection main, Remotes remotes, SourcePattern pattern, Activity activity) {
        this.main = main;
        this.remotes = remotes;
        this.pattern = pattern;
        this.cluster = Objects.requireNonNull(pattern.cluster());
        this.activity = activity;
    }

    /** @param wanted tells which of the clusters that the pattern matches are not excluded */
    Findings find(RemoteSchemaMode mode, Predicate<String> wanted) {
        boolean answered = mode == RemoteSchemaMode.LOCAL || describe(cluster);
        Map<String, JsonNode> known = pattern.spansClusters() ? remotes.known() : null;
        List<String> expected = known == null
                ? List.of(cluster)
                : known.keySet().stream()
                        .filter(pattern::reaches)
                        .filter(wanted)
                        .toList();
        Tasks.map(
                expected.stream().filter(name -> !isDescribed(name)).toList(),
                name -> {
                    if (!answered && known != null) {
                        describe(name);
                    }
                    if (!isDescribed(name)) {
                        search(name);
                    }
                    return name;
                },
                activity);
        return new Findings(
                Routes.complete(pattern.index(), described, activity),
                Routes.complete(pattern.index(), undescribed, activity),
                incomplete);
    }

    private boolean isDescribed(String name) {
        return described.stream().anyMatch(match -> match.cluster().equals(name));
    }

    private boolean describe(String clusters) {
        JsonNode response;
        try {
            response = main.json(FieldCapabilities.request(clusters + ":" + pattern.index()), activity);
        } catch (ResponseException e) {
            if (e.status() == 401) {
                throw e;
            }
            return false;
        }
        List<Match> matches = new ArrayList<>();
        FieldCapabilities.mappings(response).forEach((name, mapping) -> matches.add(match(name, mapping)));
        described.addAll(matches);
        for (JsonNode failure : response.path("failures")) {
            for (JsonNode index : failure.path("indices")) {
                if (isDescribed(index.asText().split(":", -1)[0])) {
                    activity.incomplete("index " + index.asText() + " did not answer: "
                            + ServerText.reason(failure.at("/failure/error")));
                }
            }
        }
        return true;
    }

    private void search(String name) {
        JsonNode response;
        try {
            response = main.json(
                    Request.search(name + ":" + pattern.index(), OwnIndices.LENIENT, IndexCounts.body(Queries.ALL)),
                    activity);
        } catch (ResponseException e) {
            if (e.kind() == Kind.DENIED) {
                throw e;
            }
            if (e.kind() != Kind.NOT_FOUND) {
                reportMissing("cluster " + name + " did not answer: " + e.getMessage());
            }
            return;
        }
        if (SkippedClusters.any(response)) {
            reportMissing(SkippedClusters.message(
                    (Wildcards.isPattern(name) ? "a cluster matching " : "cluster ") + name,
                    SkippedClusters.cause(response)));
        } else if (response.at("/_shards/successful").asInt()
                < response.at("/_shards/total").asInt()) {
            reportMissing("some shards of " + name + ":" + pattern.index() + " did not answer");
        }
        if (!IndexCounts.addUp(response)) {
            reportMissing(
                    "cluster " + name + " did not name every index of " + pattern.index() + " that has documents");
            return;
        }
        Set<String> indices = IndexCounts.indices(response);
        if (indices.isEmpty() && response.at("/_shards/successful").asInt() > 0 && !Wildcards.isPattern(name)) {
            // Whatever it matches is empty, so its true names do not matter.
            indices = Set.of(name + ":" + pattern.index());
        }
        Set<String> known = described.stream().map(Match::address).collect(Collectors.toSet());
        undescribed.addAll(indices.stream()
                .filter(index -> !known.contains(index))
                .map(index -> match(index, UNKNOWN))
                .toList());
    }

    private void reportMissing(String message) {
        activity.incomplete(message);
        incomplete = true;
    }

    private Match match(String address, Mapping mapping) {
        int colon = address.indexOf(':');
        Site site = new Site(colon < 0 ? cluster : address.substring(0, colon), main, true);
        return Match.guessed(site, pattern.index(), address.substring(colon + 1), mapping, SearchScope.DEFAULT_WINDOW);
    }
}
