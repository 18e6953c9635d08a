package dev.crossq.ccs.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.http.ResponseException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A {@link Target} on a cluster. */
public final class ClusterTarget implements Target {
    /** So few indices are not worth a round trip to find out which of them a snapshot can leave out. */
    private static final int FEW_INDICES = 2;

    private final SearchScope scope;
    private final Function<Set<String>, List<SearchScope>> narrowing;

    /** @param narrowing gives the scopes that search just the named ones among the scope's indices */
    public ClusterTarget(SearchScope scope, Function<Set<String>, List<SearchScope>> narrowing) {
        this.scope = scope;
        this.narrowing = narrowing;
    }

    SearchScope scope() {
        return scope;
    }

    @Override
    public String name() {
        return scope.name();
    }

    @Override
    public List<String> indices() {
        return scope.indices().stream().map(index -> indexName(index.name())).toList();
    }

    @Override
    public String indexName(String reported) {
        return scope.prefix() + reported;
    }

    @Override
    public JsonNode search(ObjectNode body, Activity activity) {
        try {
            return search(scope, body, activity);
        } catch (ClusterException e) {
            Outages.tolerate(scope, e, activity);
            return Json.object();
        }
    }

    /** One search that is whole, or reported as partial. */
    public static JsonNode search(SearchScope scope, ObjectNode body, Activity activity) {
        for (int attempt = 0; ; attempt++) {
            try {
                return Searches.send(scope, null, body, activity);
            } catch (ResponseException e) {
                if (e.causedBy(CompositeScan.TOO_MANY_BUCKETS)) {
                    throw e;
                }
                Searches.relieve(e, 2 * attempt + 3, activity);
            }
        }
    }

    /** Fails, or warns where that is allowed, unless every shard of the scope answers. */
    public static void checkAvailable(SearchScope scope, Activity activity) {
        Searches.send(scope, null, Searches.nothing(), activity);
    }

    @Override
    public DocumentScan scan(ScanRequest request, Activity activity) {
        return new Scans(this, request, activity).start();
    }

    @Override
    public ObjectNode describe(ScanRequest request) {
        return Scans.firstBody(scope, request);
    }

    @Override
    public BucketScan buckets(ObjectNode body, Duration keepAlive, Activity activity) {
        return CompositeScan.start(this, body, keepAlive, activity);
    }

    Divided divided(List<Batch> batches) {
        return new Divided(batches.stream()
                .<Target>map(batch -> new ClusterTarget(batch.scope(), narrowing))
                .toList());
    }

    /** The indices that have documents matching the query, divided so that no snapshot takes too many shards. */
    List<Batch> batches(JsonNode query, int shards, Activity activity) {
        return byShards(query, shards, activity).stream()
                .flatMap(batch -> batch.separated(activity).stream())
                .toList();
    }

    private List<Batch> byShards(JsonNode query, int shards, Activity activity) {
        List<SearchScope.Index> matching = matching(query, shards, activity);
        if (matching.size() == scope.indices().size() && (shards <= Batch.MOST_SHARDS || matching.size() == 1)) {
            return List.of(new Batch(scope, shards, true));
        }
        List<Batch> batches = new ArrayList<>();
        List<SearchScope.Index> batch = new ArrayList<>();
        for (SearchScope.Index index : matching) {
            if (!batch.isEmpty()
                    && scope.estimateShards(batch, shards) + scope.estimateShards(List.of(index), shards)
                            > Batch.MOST_SHARDS) {
                batches.addAll(narrowed(batch, shards));
                batch.clear();
            }
            batch.add(index);
        }
        batches.addAll(narrowed(batch, shards));
        return batches;
    }

    /** Like {@link #batches}, for work that cannot be divided. It has the same filter as the whole. */
    Batch oneBatch(JsonNode query, int shards, Activity activity) {
        List<SearchScope.Index> matching = matching(query, shards, activity);
        List<Batch> batches = matching.size() == scope.indices().size() ? List.of() : narrowed(matching, shards);
        return batches.size() == 1 && Objects.equals(batches.get(0).scope().filter(), scope.filter())
                ? batches.get(0)
                : new Batch(scope, shards, true);
    }

    private List<SearchScope.Index> matching(JsonNode query, int shards, Activity activity) {
        if (scope.indices().size() <= FEW_INDICES) {
            return scope.indices();
        }
        Set<String> names = Census.indices(Searches.send(scope, null, Census.body(query), activity));
        List<SearchScope.Index> matching = scope.indices().stream()
                .filter(index -> names.contains(index.name()))
                .toList();
        boolean hasNewIndices = matching.size() < names.size();
        return matching.isEmpty() || (hasNewIndices && shards <= Batch.MOST_SHARDS) ? scope.indices() : matching;
    }

    private List<Batch> narrowed(List<SearchScope.Index> indices, int allShards) {
        return narrowing.apply(indices.stream().map(SearchScope.Index::name).collect(Collectors.toSet())).stream()
                .map(part -> new Batch(part, scope.estimateShards(part.indices(), allShards), false))
                .toList();
    }
}
