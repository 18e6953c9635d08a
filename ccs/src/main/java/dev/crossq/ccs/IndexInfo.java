package dev.crossq.ccs;

/** A name to read from, whose kind is {@code index}, {@code alias} or {@code data stream}. */
public record IndexInfo(String cluster, String name, String kind) {
    public String sourceName() {
        return ClusterNames.sourceName(cluster, name);
    }
}
