package dev.crossq.ccs.resolve;

import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.ClusterException.Kind;
import dev.crossq.ccs.ClusterNames;
import dev.crossq.ccs.Wildcards;
import dev.crossq.ccs.http.ServerText;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One item of a source's comma list.
 *
 * @param cluster a name or pattern, or null for the main endpoint's own indices
 */
record SourcePattern(@Nullable String cluster, String index, boolean excluded) {
    private static final int LONGEST = 1000;

    /** Accepts {@code -eu:logs} and {@code eu:-logs} alike. */
    static SourcePattern parse(String text) {
        boolean excluded = text.startsWith("-");
        String rest = excluded ? text.substring(1) : text;
        int colon = rest.indexOf(':');
        String cluster = colon < 0 ? null : rest.substring(0, colon);
        String index = rest.substring(colon + 1);
        if (cluster != null && index.startsWith("-")) {
            excluded = true;
            index = index.substring(1);
        }
        if (rest.length() > LONGEST
                || !isName(index)
                || "_-+".indexOf(index.charAt(0)) >= 0
                || (cluster != null && !isName(cluster))) {
            throw new ClusterException(
                    Kind.NOT_FOUND,
                    "'" + ServerText.oneLine(text) + "' cannot be the name of an index"
                            + (index.startsWith("<")
                                    ? "; instead of date math, use a pattern such as logs-* and filter by time"
                                    : ""));
        }
        return new SourcePattern(ClusterNames.LOCAL.equals(cluster) ? null : cluster, index, excluded);
    }

    static List<SourcePattern> parseAll(List<String> texts) {
        return texts.stream()
                .flatMap(text -> Stream.of(text.split(",", -1)))
                .map(text -> parse(text.strip()))
                .toList();
    }

    /** Keeps whatever could name another API out of a request's path. */
    private static boolean isName(String name) {
        return !name.isEmpty()
                && !name.equals(".")
                && !name.equals("..")
                && name.chars().noneMatch(c -> c <= ' ' || "\\/?\"<>|#:,".indexOf(c) >= 0);
    }

    boolean spansClusters() {
        return cluster != null && Wildcards.isPattern(cluster);
    }

    boolean reaches(String clusterName) {
        return clusterName.equals(ClusterNames.LOCAL)
                ? cluster == null
                : cluster != null && Wildcards.matches(cluster, clusterName);
    }

    @Override
    public String toString() {
        return (excluded ? "-" : "") + (cluster == null ? "" : cluster + ":") + index;
    }
}
