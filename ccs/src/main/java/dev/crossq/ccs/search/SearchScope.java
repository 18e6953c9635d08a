package dev.crossq.ccs.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.ClusterNames;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.http.Connection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one request searches.
 *
 * @param prefix what goes before its index names to tell the cluster: empty, or a direct cluster's name and a colon
 * @param expression index names and patterns, as the connection knows them
 * @param filter what restricts every query: an alias's filter, or a choice among the expression's indices
 * @param reachesOthers whether the expression also has indices that only the filter leaves out
 */
public record SearchScope(
        Connection connection,
        String prefix,
        String expression,
        @Nullable JsonNode filter,
        boolean reachesOthers,
        List<Index> indices) {
    /**
     * One of its concrete indices.
     *
     * @param name as the connection knows it
     * @param shards 0 if unknown
     * @param window its {@code max_result_window}
     * @param aliases the aliases through which the expression reaches only part of it; empty if it reaches all
     */
    public record Index(String name, int shards, int window, int fieldCount, String aliases) {}

    public static final int DEFAULT_WINDOW = 10_000;

    public static SearchScope of(Connection connection, String prefix, String expression) {
        return new SearchScope(connection, prefix, expression, null, false, List.of());
    }

    public String name() {
        return prefix + expression.replace(",", "," + prefix);
    }

    /** The name, cut short for a message. */
    public String label() {
        String name = name();
        return name.length() > 120 ? name.substring(0, 120) + "…" : name;
    }

    /** How many shards some of its indices have, when all of them have {@code allShards}. */
    public int estimateShards(List<Index> some, int allShards) {
        int average = (allShards + indices.size() - 1) / Math.max(1, indices.size());
        return some.stream()
                .mapToInt(index -> index.shards() > 0 ? index.shards() : average)
                .sum();
    }

    public int window() {
        return indices.stream().mapToInt(Index::window).min().orElse(DEFAULT_WINDOW);
    }

    /** The parts of the expression, by the name that users know their cluster by. */
    public Map<String, String> byCluster() {
        Map<String, String> parts = new LinkedHashMap<>();
        for (String part : expression.split(",", -1)) {
            parts.merge(clusterOf(part), part, (a, b) -> a + "," + b);
        }
        return parts;
    }

    private String clusterOf(String name) {
        String shown = prefix + name;
        int colon = shown.indexOf(':');
        return colon < 0 ? ClusterNames.LOCAL : shown.substring(0, colon);
    }

    /** The part of it that is on these clusters. */
    SearchScope only(Set<String> clusters) {
        String parts = Stream.of(expression.split(",", -1))
                .filter(part -> clusters.contains(clusterOf(part)))
                .collect(Collectors.joining(","));
        return new SearchScope(
                connection,
                prefix,
                parts,
                filter,
                reachesOthers,
                indices.stream()
                        .filter(index -> clusters.contains(clusterOf(index.name())))
                        .toList());
    }

    /** Whether a response may mean one of its indices by this name, which some give without the cluster's. */
    public boolean has(String reported) {
        return indices.stream()
                .anyMatch(index -> index.name().equals(reported) || index.name().endsWith(":" + reported));
    }

    public boolean hasRemotes() {
        return expression.contains(":");
    }

    /** The scope in parts of whole indices. The last takes whatever the others do not, so no document is missed. */
    public List<SearchScope> byIndex(int parts) {
        List<JsonNode> choices = new ArrayList<>();
        for (int part = 0; part < parts - 1; part++) {
            List<String> names = new ArrayList<>();
            for (int i = part; i < indices.size(); i += parts) {
                names.add(indices.get(i).name());
            }
            choices.add(among(names));
        }
        choices.add(Queries.not(Queries.any(choices)));
        return choices.stream()
                .map(choice -> new SearchScope(
                        connection,
                        prefix,
                        expression,
                        filter == null ? choice : Queries.and(filter, choice),
                        reachesOthers,
                        indices))
                .toList();
    }

    /** A copy of a search body that keeps to this scope. */
    public ObjectNode restrict(ObjectNode body) {
        ObjectNode copy = Json.object().setAll(body);
        return filter == null
                ? copy
                : copy.set("query", Queries.and(body.has("query") ? body.get("query") : Queries.ALL, filter));
    }

    public Set<String> names() {
        return indices.stream().map(Index::name).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** How many shards it has, or 0 if that is not known. */
    public int shards() {
        return indices.stream().anyMatch(index -> index.shards() == 0)
                ? 0
                : indices.stream().mapToInt(Index::shards).sum();
    }

    /** Whether a search is sure to find no index but its own. A pattern or an alias may gain one at any time. */
    public boolean isClosed() {
        return reachesOthers || names().containsAll(List.of(expression.split(",", -1)));
    }

    /** Matches the documents of the named indices. */
    public static JsonNode among(Collection<String> names) {
        ArrayNode list = Json.array();
        names.forEach(list::add);
        return Queries.leaf("terms", "_index", list);
    }

    /** The same documents, for a search that also reaches other indices. */
    public SearchScope amongOthers() {
        JsonNode own = among(names());
        return new SearchScope(
                connection, prefix, expression, filter == null ? own : Queries.and(filter, own), true, indices);
    }
}
