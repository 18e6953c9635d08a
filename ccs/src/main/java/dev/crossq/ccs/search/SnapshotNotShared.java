package dev.crossq.ccs.search;

import dev.crossq.ccs.ClusterException;

/** One point in time lacks shards of clusters that are all up, as happens when two of the names lead to the same cluster. */
final class SnapshotNotShared extends ClusterException {
    SnapshotNotShared(SearchScope scope) {
        super(
                Kind.FAILED,
                "one point in time does not cover all of " + scope.label()
                        + "; two of its clusters may be the same one");
    }
}
