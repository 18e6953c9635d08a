package dev.crossq.ccs.search;

import dev.crossq.ccs.ClusterException;
import org.jspecify.annotations.Nullable;

/** An index changed under a statement that needed it to stand still. The same statement may well succeed if it starts again. */
public final class IndexChanged extends ClusterException {
    public IndexChanged(String message, @Nullable Throwable cause) {
        super(Kind.FAILED, message, cause);
    }

    /** A search has reached an index that was not there when the mappings were read. */
    public static IndexChanged joined(SearchScope scope) {
        return new IndexChanged(
                scope.label()
                        + " has an index whose mapping was not read: it has just been added, or the role hides it",
                null);
    }
}
