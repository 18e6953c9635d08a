package dev.crossq.tests.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.dist.node.Admin;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The floor for an export: every {@code _source} of a source is fetched, and nothing is parsed or written. */
record BareScan(Admin cluster, String source) implements Callable<Void> {
    private static final Pattern LAST_SORT_KEY = Pattern.compile("\"sort\":\\[(\\d+)]}]}}$");
    private static final int TAIL_BYTES = 40;

    @Override
    public Void call() throws Exception {
        JsonNode opened = cluster.send("POST", "/" + source + "/_search/point_in_time?keep_alive=1m", null);
        String pit = opened.path("pit_id").asText();
        int shards = opened.path("_shards").path("total").asInt();
        ExecutorService readers = Executors.newFixedThreadPool(4);
        try {
            // With a slice for each shard, _doc is unique within a slice.
            List<Callable<Void>> slices = IntStream.range(0, shards)
                    .<Callable<Void>>mapToObj(slice -> () -> read(pit, slice, shards))
                    .toList();
            for (Future<Void> slice : readers.invokeAll(slices)) {
                slice.get();
            }
            return null;
        } finally {
            readers.shutdownNow();
            cluster.send(
                    "DELETE", "/_search/point_in_time", Json.text(Json.object().put("pit_id", pit)));
        }
    }

    private Void read(String pit, int slice, int slices) throws IOException {
        ObjectNode search =
                Json.object().put("size", 10_000).put("sort", "_doc").put("track_total_hits", false);
        search.putObject("pit").put("id", pit).put("keep_alive", "1m");
        if (slices > 1) {
            search.putObject("slice").put("id", slice).put("max", slices);
        }
        for (String tail = tailOfPage(search); !tail.equals("{}"); tail = tailOfPage(search)) {
            Matcher last = LAST_SORT_KEY.matcher(tail);
            Benchmark.require(last.find(), "a page of the bare scan ends in " + tail);
            search.putArray("search_after").add(Integer.parseInt(last.group(1)));
        }
        return null;
    }

    private String tailOfPage(JsonNode search) throws IOException {
        URI uri = URI.create(cluster.endpoint()
                + "/_search?allow_partial_search_results=false&filter_path=hits.hits._source,hits.hits.sort");
        HttpURLConnection http = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
        http.setRequestProperty("Content-Type", "application/json");
        http.setRequestProperty("Accept", "application/json");
        http.setDoOutput(true);
        http.getOutputStream().write(Json.bytes(search));
        try (InputStream in = http.getInputStream()) {
            in.skipNBytes(Math.max(0, http.getContentLengthLong() - TAIL_BYTES));
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
