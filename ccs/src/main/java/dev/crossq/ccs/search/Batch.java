package dev.crossq.ccs.search;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterNames;
import dev.crossq.ccs.Flavor;
import java.util.List;
import java.util.Set;

/**
 * Indices to read under one point in time.
 *
 * @param counted whether {@code shards} comes from a search of this very scope rather than from an estimate
 */
record Batch(SearchScope scope, int shards, boolean counted) {
    /** A snapshot takes a context on every shard, and a node allows 300; this leaves room for a second scan. */
    static final int MOST_SHARDS = 140;

    /** Divided by cluster where its clusters should not share a snapshot. */
    List<Batch> separated(Activity activity) {
        Set<String> clusters = scope.byCluster().keySet();
        // A shared one would die with any of its clusters, and Elasticsearch cannot close the local part of one.
        boolean apart = clusters.size() > 1
                && (activity.allowsPartial()
                        || (clusters.contains(ClusterNames.LOCAL)
                                && scope.connection().flavor(activity) == Flavor.ELASTICSEARCH));
        return apart ? byCluster() : List.of(this);
    }

    List<Batch> byCluster() {
        Set<String> clusters = scope.byCluster().keySet();
        return clusters.size() == 1
                ? List.of(this)
                : clusters.stream()
                        .map(cluster -> scope.only(Set.of(cluster)))
                        .map(part -> new Batch(part, scope.estimateShards(part.indices(), shards), false))
                        .toList();
    }

    /** How many shards its snapshot must have, or 0 if the cluster itself refuses to open one with fewer. */
    int expectedShards(Activity activity) {
        if (counted) {
            return shards;
        }
        return scope.hasRemotes() || activity.allowsPartial()
                ? Searches.shards(Searches.send(scope, null, Searches.nothing(), activity))
                : 0;
    }
}
