package dev.crossq.ccs.search;

import dev.crossq.ccs.ClusterException;

/** A point in time is gone. The rest cannot be read from the same data, so this is an error even where a partial answer is allowed. */
public final class SnapshotLost extends ClusterException {
    public SnapshotLost(String message, Throwable cause) {
        super(Kind.FAILED, message, cause);
    }
}
