package dev.crossq.engine.ppl.combine;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.plan.Rows;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The documents that a graphlookup can reach, in memory. */
final class Graph {
    static final int MAX_NODES = 100_000;

    /**
     * @param keys the values by which it is found
     * @param links the values that it leads to
     */
    record Node(Map<String, Object> document, List<Object> keys, List<Object> links) {}

    private final List<Node> nodes = new ArrayList<>();
    private final Map<Object, List<Integer>> byKey = new HashMap<>();
    private final long maxDepth;
    private final Set<Object> asked = new HashSet<>();
    private Set<Object> wanted;
    private long levels;

    /** The graph is read level by level, from the nodes that have one of these keys. */
    Graph(Set<Object> starts, long maxDepth) {
        this.maxDepth = maxDepth;
        this.wanted = starts;
    }

    /** The keys of the next level's nodes; none once the graph is whole. */
    List<Object> wanted() {
        return levels > maxDepth ? List.of() : List.copyOf(wanted);
    }

    /** Takes the nodes that have one of the {@link #wanted} keys. */
    void addLevel(Rows rows, Function<@Nullable Object[], Node> read) {
        Set<Object> next = new LinkedHashSet<>();
        rows.forEach(row -> {
            Node node = read.apply(row);
            if (node.keys().stream().noneMatch(asked::contains)) {
                add(node);
                next.addAll(node.links());
            }
        });
        asked.addAll(wanted);
        next.removeAll(asked);
        wanted = next;
        levels++;
    }

    private void add(Node node) {
        node.keys()
                .forEach(key ->
                        byKey.computeIfAbsent(key, unused -> new ArrayList<>()).add(nodes.size()));
        nodes.add(node);
        checkSize(nodes.size());
    }

    static void checkSize(int size) {
        if (size > MAX_NODES) {
            throw QueryException.invalid(
                    null,
                    "graphlookup follows at most " + MAX_NODES + " documents",
                    "narrow its input, or give it a filter or a lower maxDepth");
        }
    }

    /** Each document within reach once, the nearest first, with its depth under {@code depthField} if that is given. */
    List<Map<String, Object>> walk(Collection<?> starts, @Nullable String depthField) {
        List<Map<String, Object>> found = new ArrayList<>();
        Set<Integer> seen = new HashSet<>();
        Collection<?> level = starts;
        for (long depth = 0; depth <= maxDepth && !level.isEmpty(); depth++) {
            Set<Object> next = new HashSet<>();
            for (int index : level.stream()
                    .flatMap(key -> byKey.getOrDefault(key, List.of()).stream())
                    .sorted()
                    .toList()) {
                if (seen.add(index)) {
                    Map<String, Object> document =
                            new LinkedHashMap<>(nodes.get(index).document());
                    if (depthField != null) {
                        document.put(depthField, depth);
                    }
                    found.add(document);
                    next.addAll(nodes.get(index).links());
                }
            }
            level = next;
        }
        return found;
    }
}
