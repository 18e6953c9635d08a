package dev.crossq.ccs;

/** How users name clusters, and the indices on them. */
public final class ClusterNames {
    /** What {@code _cluster} shows for the main endpoint's own indices. */
    public static final String LOCAL = "(local)";

    private ClusterNames() {}

    /** An index or pattern as a query names it. */
    public static String sourceName(String cluster, String index) {
        return cluster.equals(LOCAL) ? index : cluster + ":" + index;
    }
}
