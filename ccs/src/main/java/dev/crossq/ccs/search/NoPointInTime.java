package dev.crossq.ccs.search;

import dev.crossq.ccs.ClusterException;

/** The cluster's version, the user's role or the source has no point in time, so only what fits one request can be read. */
public final class NoPointInTime extends ClusterException {
    public NoPointInTime(Kind kind, String message, Throwable cause) {
        super(kind, message, cause);
    }
}
