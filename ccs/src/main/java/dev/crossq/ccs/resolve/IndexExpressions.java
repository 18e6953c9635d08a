package dev.crossq.ccs.resolve;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/** Joins index names into expressions that fit a request line, which a cluster limits to 4 kB. */
final class IndexExpressions {
    private static final int LONGEST = 3600;

    private IndexExpressions() {}

    static <T> List<List<T>> divide(Collection<T> items, Function<T, String> name) {
        List<List<T>> parts = new ArrayList<>();
        int length = LONGEST;
        for (T item : items) {
            int encoded = encodedLength(name.apply(item)) + 3;
            if (length + encoded > LONGEST) {
                parts.add(new ArrayList<>());
                length = 0;
            }
            parts.get(parts.size() - 1).add(item);
            length += encoded;
        }
        return parts;
    }

    private static int encodedLength(String name) {
        int length = 0;
        for (byte b : name.getBytes(StandardCharsets.UTF_8)) {
            length += Character.isLetterOrDigit(b) || b == '-' || b == '_' || b == '.' ? 1 : 3;
        }
        return length;
    }
}
