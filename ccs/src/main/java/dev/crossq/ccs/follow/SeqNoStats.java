package dev.crossq.ccs.follow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Queries;

/** The sequence numbers of some documents. Any write or deletion among them changes it. */
record SeqNoStats(long count, long min, long max, double sum) {
    static final SeqNoStats NONE = new SeqNoStats(0, Long.MAX_VALUE, -1, 0);
    private static final String NAME = "numbers";

    /** Adds the aggregation to a search, or below another aggregation. */
    static ObjectNode askIn(ObjectNode parent) {
        parent.withObjectProperty("aggs").set(NAME, Queries.onField("stats", ShardProgress.SEQ_NO));
        return parent;
    }

    static SeqNoStats of(JsonNode parent) {
        JsonNode stats = parent.path(NAME);
        return stats.path("count").asLong() == 0
                ? NONE
                : new SeqNoStats(
                        stats.path("count").asLong(),
                        stats.path("min").asLong(),
                        stats.path("max").asLong(),
                        stats.path("sum").asDouble());
    }

    /** Of every number from one to the other. */
    static SeqNoStats ofAll(long from, long to) {
        return from > to ? NONE : new SeqNoStats(to - from + 1, from, to, (to - from + 1) * ((from + to) / 2.0));
    }

    SeqNoStats plus(SeqNoStats other) {
        return new SeqNoStats(count + other.count, Math.min(min, other.min), Math.max(max, other.max), sum + other.sum);
    }

    boolean hasNoHoles() {
        return count == max - min + 1;
    }
}
