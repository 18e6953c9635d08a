package dev.crossq.engine.pushdown;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.search.Target;
import dev.crossq.engine.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one cheap request tells of a grouping that has many groups.
 *
 * @param groups an estimate, more likely too high than too low
 * @param version stands for the very documents that matched; null if the cluster cannot tell
 */
record GroupCensus(
        long documents, double groups, int shards, @Nullable JsonNode version) {
    private static final String VERSION = "version";

    static GroupCensus take(GroupRequest request, Target target, Activity activity) {
        ObjectNode sizes = Json.object();
        request.sources()
                .forEach(source -> sizes.set("k" + sizes.size(), source.key().sizeAggregation()));
        JsonNode response;
        try {
            response = target.search(withVersion(request.search(sizes.deepCopy(), true)), activity);
        } catch (ClusterException e) {
            if (e.kind() != ClusterException.Kind.BAD_REQUEST) {
                throw e;
            }
            response = target.search(request.search(sizes, true), activity);
        }
        JsonNode answers = response.path("aggregations");
        long documents = GroupRequest.total(response);
        double groups = 1;
        for (int i = 0; i < sizes.size(); i++) {
            groups *= Math.max(1, request.sources().get(i).key().size(answers.path("k" + i)));
        }
        JsonNode version = answers.path(VERSION);
        boolean telling = version.path("count").asLong(-1) == documents
                && version.path("sum").asDouble() < Types.LARGEST_EXACT_DOUBLE;
        return new GroupCensus(
                documents,
                Math.min(groups, Math.max(1, (double) documents)),
                response.path("_shards").path("total").asInt(),
                telling ? version : null);
    }

    /** Every write gives its document a new, higher sequence number, so it changes their count or their sum. */
    static ObjectNode withVersion(ObjectNode body) {
        body.withObjectProperty("aggs").set(VERSION, Queries.onField("stats", "_seq_no"));
        return body;
    }

    /** Shards number their writes separately, so one document could replace another unseen; but not without upsetting this. */
    boolean accountsFor(List<JsonNode> buckets) {
        return buckets.stream()
                        .mapToLong(bucket -> bucket.path("doc_count").asLong())
                        .sum()
                == documents;
    }

    /** Whether an answer to a request {@link #withVersion} is about the same documents as the census. */
    boolean isCurrent(JsonNode answers) {
        return answers.path(VERSION).equals(version);
    }
}
