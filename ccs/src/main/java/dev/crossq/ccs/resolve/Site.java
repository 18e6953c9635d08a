package dev.crossq.ccs.resolve;

import dev.crossq.ccs.ClusterNames;
import dev.crossq.ccs.http.Connection;
import org.jspecify.annotations.Nullable;

/**
 * One cluster and the way to it.
 *
 * @param linked whether it is a remote of the connection's cluster
 * @param descriptions null for a remote, which gives none
 */
record Site(
        String cluster,
        Connection connection,
        boolean linked,
        @Nullable Descriptions descriptions) {
    Site(String cluster, Connection connection, boolean linked) {
        this(cluster, connection, linked, linked ? null : new Descriptions(connection));
    }

    /** An index or pattern as requests name it. */
    String address(String index) {
        return linked ? cluster + ":" + index : index;
    }

    /** An index or pattern as users name it. */
    String display(String index) {
        return ClusterNames.sourceName(cluster, index);
    }

    /** See {@link dev.crossq.ccs.search.SearchScope#prefix}. */
    String prefix() {
        return linked ? "" : display("");
    }
}
