package dev.crossq.ccs;

import org.jspecify.annotations.Nullable;

/** A failure of a cluster or of the way to it, with a message fit to show. */
public class ClusterException extends RuntimeException {
    public enum Kind {
        /** A named index or cluster does not exist. */
        NOT_FOUND,
        /** The request cannot be answered as asked, such as malformed raw DSL or a field with no stored value. */
        BAD_REQUEST,
        /** 401 or 403. */
        DENIED,
        /** Unreachable, overloaded, timed out or incomplete. */
        FAILED,
        CANCELLED
    }

    private final Kind kind;

    public ClusterException(Kind kind, String message) {
        this(kind, message, null);
    }

    public ClusterException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    /** Whether asking for fewer rows or groups at once may succeed. */
    public boolean needsSmallerPage() {
        return false;
    }

    public Kind kind() {
        return kind;
    }
}
