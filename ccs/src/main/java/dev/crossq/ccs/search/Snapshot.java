package dev.crossq.ccs.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.http.ResponseException;

/** A point in time, as a search uses it. */
public interface Snapshot {
    /** The {@code pit} part of a search. */
    JsonNode reference();

    /** Takes the newest id from a response. */
    void renewed(JsonNode response);

    /** The failure to report once the cluster no longer has it. */
    ClusterException lost(ResponseException cause);
}
