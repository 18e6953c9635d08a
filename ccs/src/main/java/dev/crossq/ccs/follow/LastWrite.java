package dev.crossq.ccs.follow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/** A shard's latest document. If another ever has its number, the shard's history has been rewritten. */
record LastWrite(long seqNo, long primaryTerm, String id) {
    private static final String NAME = "last";

    /** Adds the aggregation to a search, or below another aggregation. */
    static ObjectNode askIn(ObjectNode parent) {
        parent.withObjectProperty("aggs")
                .putObject(NAME)
                .putObject("top_hits")
                .put("size", 1)
                .put("_source", false)
                .put("seq_no_primary_term", true)
                .set("sort", ShardProgress.sort("desc"));
        return parent;
    }

    static @Nullable LastWrite of(JsonNode parent) {
        JsonNode hit = parent.path(NAME).at("/hits/hits/0");
        return hit.has(ShardProgress.SEQ_NO)
                ? new LastWrite(
                        hit.path(ShardProgress.SEQ_NO).asLong(),
                        hit.path("_primary_term").asLong(),
                        hit.path("_id").asText())
                : null;
    }
}
