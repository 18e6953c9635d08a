package dev.crossq.ccs.scan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.http.ResponseException;
import dev.crossq.ccs.search.SearchScope;
import dev.crossq.ccs.search.Searches;
import dev.crossq.ccs.view.Searcher;
import org.jspecify.annotations.Nullable;

/** Pages through a composite aggregation by its {@code after_key}. */
final class CompositePages implements Prefetcher.Producer<JsonNode> {
    private final Searcher searcher;
    private final ObjectNode body;
    private final Activity activity;
    private int size;
    private boolean fetchedAll;
    private @Nullable JsonNode afterKey;

    CompositePages(Searcher searcher, ObjectNode body, Activity activity) {
        this.searcher = searcher;
        this.body = body;
        this.activity = activity;
        size = body.at("/aggs/groups/composite/size").asInt(SearchScope.DEFAULT_WINDOW);
    }

    @Override
    public @Nullable JsonNode next() {
        return fetchedAll ? null : fetch();
    }

    private JsonNode fetch() {
        for (int attempt = 0; ; attempt++) {
            ObjectNode request = body.deepCopy().put("track_total_hits", false);
            ObjectNode composite = request.withObject("/aggs/groups/composite").put("size", size);
            if (afterKey != null) {
                composite.set("after", afterKey);
            }
            try {
                JsonNode groups = searcher.search(searcher.scope(), request, activity, null)
                        .at("/aggregations/groups");
                fetchedAll = groups.path("buckets").size() < size;
                afterKey = groups.path("after_key");
                return groups.path("buckets");
            } catch (ResponseException e) {
                Searches.relieve(e, attempt, activity);
                int allowed = e.body().findPath("max_buckets").asInt(Integer.MAX_VALUE);
                size = Math.max(1, Math.min(allowed / 2, size / 3));
            }
        }
    }
}
