package dev.crossq.engine.file.text;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns, and members of columns, that a statement may use. */
final class UsedPaths {
    private final @Nullable Set<String> named;
    private final Set<String> withParents = new HashSet<>();

    /** @param named null if it may use any */
    UsedPaths(@Nullable Set<String> named) {
        this.named = named;
        for (String path : named == null ? Set.<String>of() : named) {
            for (int end = path.length(); end > 0; end = path.lastIndexOf('.', end - 1)) {
                withParents.add(path.substring(0, end));
            }
        }
    }

    boolean isAll() {
        return named == null;
    }

    /** Whether the column or any of its members may be used. */
    boolean touches(String column) {
        return named == null || withParents.contains(column);
    }

    boolean usesWhole(String path) {
        return named == null || named.contains(path);
    }

    /** The paths that are named, and those of the objects around them. */
    Set<String> paths() {
        return withParents;
    }
}
