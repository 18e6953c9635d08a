package dev.crossq.ccs.scan;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The documents of a scan, each exactly once. */
public interface DocumentScan extends AutoCloseable {
    /** How many documents the scan will give, if that is known. */
    OptionalLong total();

    /** The answers to the request's aggregations. */
    JsonNode aggregations();

    /** The next rows, one value for each {@link Read}, or null at the end. */
    @Nullable
    List<@Nullable Object[]> next();

    /** Where a resumable scan stands after the last page given. It holds no secret. */
    JsonNode position();

    /** Ends the scan but leaves its point in time open, to be resumed. */
    void detach();

    @Override
    void close();
}
