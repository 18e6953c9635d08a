package dev.crossq.ccs.resolve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Wildcards;
import org.jspecify.annotations.Nullable;

/**
 * How a pattern leads to an index.
 *
 * @param name what the pattern matched: the index, or an alias or data stream; the pattern itself if that is not known
 * @param transparent whether naming the index itself, with {@code filter}, gives the same documents
 */
record Route(
        String pattern,
        String name,
        boolean transparent,
        @Nullable JsonNode filter) {
    /** For an index that a pattern is known to reach: by its own name, or else in a way that only the cluster knows. */
    static Route of(String pattern, String index) {
        return Wildcards.matches(pattern, index)
                ? new Route(pattern, index, true, null)
                : new Route(pattern, pattern, false, null);
    }

    /** Whether it leads through an alias or data stream whose name is not known. */
    boolean isNameless() {
        return Wildcards.isPattern(name);
    }

    /** The same way, with nothing else that the pattern matches. */
    Route byName() {
        return new Route(name, name, transparent, filter);
    }

    boolean givesAll() {
        return transparent && filter == null;
    }
}
