package dev.crossq.engine.pushdown.filter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Queries;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A query for the rows on which a condition has a given truth value. It never misses one.
 *
 * @param doubt why it may match others too; null if it is exact
 * @param lossy the documents for which it may be wrong
 * @param size how many queries it is made of
 */
public record Clause(JsonNode query, @Nullable String doubt, Set<Suspects> lossy, int size, boolean scores) {
    private static final int WORDS_OF_A_VALUE = 4;

    public static Clause exact(JsonNode query) {
        return new Clause(query, null, Set.of(), 1, false);
    }

    public static Clause unsupported(String why) {
        return new Clause(Queries.ALL, why, Set.of(), 0, false);
    }

    public static Clause combine(List<Clause> parts, boolean all) {
        Set<Suspects> lossy = new LinkedHashSet<>();
        parts.forEach(part -> lossy.addAll(part.lossy));
        JsonNode query = all
                ? Queries.all(queries(parts, part -> !part.scores), queries(parts, part -> part.scores))
                : Queries.any(queries(parts, part -> true));
        return new Clause(
                query,
                parts.stream()
                        .map(Clause::doubt)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null),
                lossy,
                parts.stream().mapToInt(Clause::size).sum(),
                parts.stream().anyMatch(Clause::scores));
    }

    private static List<JsonNode> queries(List<Clause> parts, Predicate<Clause> test) {
        return parts.stream().filter(test).map(Clause::query).toList();
    }

    Clause doubted(String why) {
        return new Clause(query, why, lossy, size, scores);
    }

    /** The query, widened to the documents for which it may be wrong. */
    public Clause withSuspects() {
        return new Clause(
                Queries.any(List.of(query, Suspects.any(lossy))),
                doubt,
                lossy,
                size + Suspects.any(lossy).findValues("match").size() * WORDS_OF_A_VALUE + 2 * lossy.size(),
                scores);
    }
}
