package dev.crossq.ccs.resolve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.ClusterException.Kind;
import dev.crossq.ccs.IndexInfo;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Wildcards;
import dev.crossq.ccs.http.Request;
import dev.crossq.ccs.http.ResponseException;
import dev.crossq.ccs.http.ServerText;
import dev.crossq.ccs.search.SkippedClusters;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Explains why a pattern matched nothing, and what there is instead. */
record Absences(Site local, Map<String, Site> direct, Remotes remotes, Activity activity) {
    private static final int NAMES_SHOWN = 5;

    ClusterException explain(SourcePattern pattern) {
        String cluster = pattern.cluster();
        Map<String, JsonNode> linked = cluster == null ? null : remotes.known();
        if (linked != null) {
            Set<String> clusters = new TreeSet<>(linked.keySet());
            clusters.addAll(direct.keySet());
            if (clusters.stream().noneMatch(pattern::reaches)) {
                return new ClusterException(
                        Kind.NOT_FOUND,
                        (pattern.spansClusters() ? "no cluster matches " : "no cluster is named ")
                                + cluster
                                + (clusters.isEmpty()
                                        ? "; " + local.connection().endpoint()
                                                + " has no remotes, and --cluster NAME=URL adds one directly"
                                        : "; the known clusters are " + String.join(", ", clusters)));
            }
        }
        boolean isPattern = pattern.spansClusters() || Wildcards.isPattern(pattern.index());
        ClusterException denial = isPattern ? null : denial(pattern);
        return denial != null
                ? denial
                : new ClusterException(
                        Kind.NOT_FOUND,
                        (isPattern ? "no index matches " : "no such index: ") + pattern + closest(pattern));
    }

    /** An index that the user may not see looks absent until it is searched for by name. */
    private @Nullable ClusterException denial(SourcePattern pattern) {
        String cluster = pattern.cluster();
        Site site = cluster == null ? local : direct.getOrDefault(cluster, new Site(cluster, local.connection(), true));
        try {
            JsonNode response = site.connection()
                    .json(
                            Request.search(
                                    site.address(pattern.index()),
                                    Map.of(),
                                    Json.object().put("size", 0)),
                            activity);
            JsonNode skipped = SkippedClusters.cause(response);
            return skipped.path("type").asText().equals("security_exception")
                    ? new ClusterException(
                            Kind.DENIED, "cluster " + cluster + " refused: " + ServerText.reason(skipped))
                    : null;
        } catch (ResponseException e) {
            return e.kind() == Kind.DENIED || e.causedBy("index_closed_exception") ? e : null;
        }
    }

    private String closest(SourcePattern pattern) {
        try {
            Set<String> wanted = pairs(pattern.index());
            List<String> names =
                    Listings.of(local, direct, new SourcePattern(pattern.cluster(), "*", false), activity).stream()
                            .filter(index -> !index.name().startsWith("."))
                            .sorted(Comparator.comparingDouble(index -> -likeness(wanted, pairs(index.name()))))
                            .limit(NAMES_SHOWN)
                            .map(IndexInfo::sourceName)
                            .toList();
            return names.isEmpty() ? "" : "; the closest names are " + String.join(", ", names);
        } catch (ResponseException e) {
            return "";
        }
    }

    private static Set<String> pairs(String name) {
        String padded = " " + name.toLowerCase(Locale.ROOT) + " ";
        return IntStream.range(1, padded.length())
                .mapToObj(i -> padded.substring(i - 1, i + 1))
                .collect(Collectors.toSet());
    }

    private static double likeness(Set<String> a, Set<String> b) {
        return (double) a.stream().filter(b::contains).count() / (a.size() + b.size());
    }
}
