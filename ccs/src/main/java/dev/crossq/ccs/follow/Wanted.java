package dev.crossq.ccs.follow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.document.Read;
import java.util.List;

/** The documents that a statement wants of an index, and what it reads from them. */
record Wanted(JsonNode query, List<Read> reads) {
    static final Wanted NOTHING = new Wanted(Queries.NONE, List.of());
}
