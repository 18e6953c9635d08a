package dev.crossq.ccs;

import dev.crossq.ccs.resolve.ConnectedClusters;
import dev.crossq.ccs.schema.RemoteSchemaMode;
import dev.crossq.ccs.schema.ResolvedSource;
import java.util.List;
import java.util.Map;

/** The main endpoint, the remotes linked to it, and the clusters reached directly. Connects on first use. */
public interface Clusters extends AutoCloseable {
    /** What {@code _cluster} shows for the main endpoint's own indices. */
    String LOCAL = "(local)";

    /** Connects to nothing yet. The {@code direct} clusters are keyed by the names that queries give them. */
    static Clusters open(ConnectionSettings main, Map<String, ConnectionSettings> direct) {
        return new ConnectedClusters(main, direct);
    }

    /** Finds the indices behind a comma list's patterns, and their schemas. Nothing is cached between calls. */
    ResolvedSource resolve(List<String> patterns, RemoteSchemaMode mode, Activity activity);

    List<ClusterInfo> clusters(Activity activity);

    /** Indices, aliases and data streams matching a pattern such as {@code *} or {@code *:logs-*}; maybe none. */
    List<IndexInfo> indices(String pattern, Activity activity);

    @Override
    void close();

    /** A cluster, whose link is {@code local}, {@code linked} or {@code direct}. */
    record ClusterInfo(String name, String link, boolean connected, String address) {}

    /** A name to read from, whose kind is {@code index}, {@code alias} or {@code data stream}. */
    record IndexInfo(String cluster, String name, String kind) {
        public String sourceName() {
            return Clusters.sourceName(cluster, name);
        }
    }

    /** An index or pattern as a query names it. */
    static String sourceName(String cluster, String index) {
        return cluster.equals(LOCAL) ? index : cluster + ":" + index;
    }
}
