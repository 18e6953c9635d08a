package dev.crossq.tests.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ConnectionSettings;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.RemoteSchemaMode;
import dev.crossq.ccs.document.Read;
import dev.crossq.ccs.resolve.Clusters;
import dev.crossq.ccs.resolve.ResolvedSource;
import dev.crossq.ccs.scan.BucketScan;
import dev.crossq.ccs.scan.DocumentScan;
import dev.crossq.ccs.scan.ScanRequest;
import dev.crossq.ccs.scan.ScanRequest.Order;
import dev.crossq.ccs.scan.ScanRequest.Paging;
import dev.crossq.ccs.scan.ScanRequest.SortField;
import dev.crossq.ccs.scan.Scans;
import dev.crossq.ccs.schema.IndexSchema;
import dev.crossq.ccs.search.Searches;
import dev.crossq.ccs.search.Target;
import dev.crossq.ccs.view.Access;
import dev.crossq.ccs.view.BucketAudit;
import dev.crossq.ccs.view.Searcher;
import dev.crossq.ccs.view.View;
import dev.crossq.tests.harness.Recorder;
import dev.crossq.tests.harness.TestCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;

/** One statement's worth of {@code ccs}, with no query language in between. */
final class Client implements AutoCloseable {
    final Recorder recorder = new Recorder();
    final Activity activity;
    final Clusters clusters;
    View view;
    RemoteSchemaMode mode = RemoteSchemaMode.AUTO;
    JsonNode query = Queries.ALL;
    Order order = Order.STORED;
    long limit = ScanRequest.ALL;
    boolean shown = true;
    boolean stopsEarly;
    Paging paging = new Paging(null, false, null);
    private final List<Function<IndexSchema, SortField>> sort = new ArrayList<>();

    Client(TestCluster cluster) {
        this(cluster.endpoint(), Map.of(), false);
    }

    Client(URI main, Map<String, URI> direct, boolean allowPartial) {
        activity = new Activity(recorder, allowPartial);
        view = new View(Duration.ofMinutes(1), activity);
        clusters = new Clusters(
                ConnectionSettings.of(main),
                direct.entrySet().stream()
                        .collect(
                                Collectors.toMap(Map.Entry::getKey, entry -> ConnectionSettings.of(entry.getValue()))));
    }

    Client pageSize(Integer rows) {
        paging = new Paging(rows, false, null);
        return this;
    }

    Client sort(String field, boolean descending, boolean nullsFirst) {
        sort.add(index -> new SortField(index.field(field), descending, nullsFirst));
        return this;
    }

    ResolvedSource resolve(String source) {
        return clusters.resolve(List.of(source), mode, activity);
    }

    List<String> names(String source) {
        return resolve(source).indices().stream().map(IndexSchema::name).toList();
    }

    /** Starts the scan of a source whose indices share one request. */
    DocumentScan open(String source, String... columns) {
        ResolvedSource resolved = resolve(source);
        List<Target> targets = resolved.targets(resolved.indices());
        Assertions.assertThat(targets).hasSize(1);
        return granted(start(targets.get(0), resolved.indices().get(0), columns));
    }

    /** Starts the scans of a source that is read one cluster at a time. */
    List<DocumentScan> openParts(String source, String... columns) {
        ResolvedSource resolved = resolve(source);
        IndexSchema index = resolved.indices().get(0);
        return ((Access.Divided<DocumentScan>)
                        start(resolved.targets(resolved.indices()).get(0), index, columns))
                .parts().stream()
                        .map(part -> granted(start(part, index, columns)))
                        .toList();
    }

    private Access<DocumentScan> start(Target target, IndexSchema index, String... columns) {
        return new Scans(view, request(index, columns), answers -> true, activity).start(target);
    }

    static <T> T granted(Access<T> access) {
        return ((Access.Granted<T>) access).value();
    }

    /** Reads each group of indices that map the columns alike. A column that starts with ? is read from the source. */
    List<List<Object>> rows(String source, String... columns) {
        ResolvedSource resolved = resolve(source);
        Map<List<Read>, List<IndexSchema>> groups = resolved.indices().stream()
                .collect(Collectors.groupingBy(
                        index -> request(index, columns).reads(), LinkedHashMap::new, Collectors.toList()));
        List<List<Object>> rows = new ArrayList<>();
        for (List<IndexSchema> group : groups.values()) {
            resolved.targets(group).forEach(target -> read(target, group.get(0), columns, rows));
        }
        return rows;
    }

    private void read(Target target, IndexSchema index, String[] columns, List<List<Object>> rows) {
        Access<DocumentScan> access = start(target, index, columns);
        if (access instanceof Access.Divided<DocumentScan> divided) {
            divided.parts().forEach(part -> read(part, index, columns, rows));
            return;
        }
        try (DocumentScan scan = granted(access)) {
            rows.addAll(drain(scan));
        }
    }

    List<Object> column(String source, String column) {
        return rows(source, column).stream().map(row -> row.get(0)).toList();
    }

    BucketScan buckets(String source, String field, int size) {
        ResolvedSource resolved = resolve(source);
        JsonNode body = json("""
                {"size": 0, "aggs": {
                 "groups": {"composite": {"size": %2$d, "sources": [{"key": {"terms": {"field": "%1$s"}}}]}}}}""".formatted(field, size));
        Searcher first = Searcher.live(resolved.targets(resolved.indices()).get(0));
        Searcher stable = granted(view.hold(first, Queries.ALL));
        long total = Searches.total(stable.search(Searches.count(Queries.ALL), activity));
        BucketScan.Expected expected =
                new BucketScan.Expected(List.of(new BucketAudit.Key("key", false, false)), total, false);
        return BucketScan.inOrder(stable, (ObjectNode) body, expected, activity);
    }

    static List<List<Object>> drain(DocumentScan scan) {
        List<List<Object>> rows = new ArrayList<>();
        for (List<Object[]> page = scan.next(); page != null; page = scan.next()) {
            page.forEach(row -> rows.add(Arrays.asList(row)));
        }
        return rows;
    }

    private ScanRequest request(IndexSchema index, String... columns) {
        List<Read> reads = Stream.of(columns)
                .<Read>map(column -> switch (column) {
                    case "_index" -> new Read.Index();
                    case "_id" -> new Read.Id();
                    default ->
                        column.startsWith("?")
                                ? new Read.SourcePath(column.substring(1))
                                : new Read.Field(index.field(column), shown);
                })
                .toList();
        return new ScanRequest(
                query,
                reads,
                sort.stream().map(key -> key.apply(index)).toList(),
                order,
                limit,
                stopsEarly,
                null,
                paging);
    }

    List<String> sent(String text) {
        return List.copyOf(recorder.requests()).stream()
                .filter(request -> request.contains(text))
                .toList();
    }

    /** The requests that opened a point in time. */
    List<String> openings() {
        return sent("POST").stream()
                .filter(request -> request.endsWith("/_pit") || request.endsWith("/point_in_time"))
                .toList();
    }

    /** The id of the first point in time that was searched. */
    String snapshotId() {
        String request = sent("\"pit\":").get(0);
        return json(request.substring(request.indexOf('{'))).at("/pit/id").asText();
    }

    static JsonNode json(String text) {
        try {
            return Json.parse(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        activity.close();
        clusters.close();
    }
}
