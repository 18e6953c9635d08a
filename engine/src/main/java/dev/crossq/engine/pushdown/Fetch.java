package dev.crossq.engine.pushdown;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.search.ScanRequest;
import dev.crossq.engine.plan.Column;
import java.util.List;

/** The work that one cluster does, as a leaf of the plan. */
public sealed interface Fetch extends Internal permits DocumentFetch, GroupFetch {
    /** The body of its first request, when these of its columns are used. */
    JsonNode request(List<Column> columns, ScanRequest.Paging paging);

    /** Why the steps above it are local. */
    List<String> reasons();

    /** About how many rows it gives. It may ask the cluster. */
    long estimate(Activity activity);
}
