package dev.crossq.ccs.search;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** The pages of a composite aggregation, in key order. */
public interface BucketScan extends AutoCloseable {
    /** The first response's other aggregations. */
    JsonNode aggregations();

    /** The next array of buckets, or null at the end. */
    @Nullable
    JsonNode next();

    @Override
    void close();
}
