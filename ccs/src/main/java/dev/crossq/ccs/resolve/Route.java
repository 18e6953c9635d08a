package dev.crossq.ccs.resolve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Wildcards;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a pattern leads to an index.
 *
 * @param name what the pattern matched: the index, or an alias or data stream
 * @param transparent whether naming the index itself, with {@code filter}, gives the same documents
 */
record Route(
        String pattern,
        String name,
        boolean transparent,
        @Nullable JsonNode filter) {
    private static final Pattern BACKING_INDEX = Pattern.compile("\\.ds-(.+?)(?:-\\d{4}\\.\\d\\d\\.\\d\\d)?-\\d{6}");

    /** For an index that a pattern is known to reach, judging by names alone. */
    static Route guess(String pattern, String index) {
        Matcher backing = BACKING_INDEX.matcher(index);
        String name = !Wildcards.matches(pattern, index) && backing.matches() ? backing.group(1) : index;
        return Wildcards.matches(pattern, name)
                ? new Route(pattern, name, true, null)
                : new Route(pattern, pattern, false, null);
    }

    boolean givesAll() {
        return transparent && filter == null;
    }
}
