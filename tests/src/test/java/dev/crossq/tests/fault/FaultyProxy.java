package dev.crossq.tests.fault;

import static dev.crossq.tests.harness.Relay.answer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.dist.node.Admin;
import dev.crossq.tests.harness.Relay;
import dev.crossq.tests.harness.TestCluster;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.EntityTemplate;

/** Stands before a real cluster and spoils some of the exchanges, by the throw of seeded dice. */
final class FaultyProxy implements AutoCloseable {
    enum Fault {
        NONE,
        OVERLOADED,
        BAD_GATEWAY,
        THROTTLED,
        BREAKER,
        REQUEST_LOST,
        RESPONSE_LOST,
        GATEWAY_TIMEOUT,
        BODY_CUT,
        SHARD_REJECTED,
        SHARD_FAILED,
        TIMED_OUT,
        CLUSTER_SKIPPED,
        PIT_LOST,
        LOGIN_PAGE;

        static final List<Fault> PASSING = List.copyOf(EnumSet.range(OVERLOADED, BODY_CUT));
        static final List<Fault> ALL = List.copyOf(EnumSet.range(OVERLOADED, LOGIN_PAGE));
    }

    private final Admin cluster;
    private final boolean openSearch;
    private final Random random;
    private final List<Fault> faults;
    private final Relay server;
    private final List<String> log = new CopyOnWriteArrayList<>();
    private final List<String> opened = new CopyOnWriteArrayList<>();
    private final List<String> neverTold = new CopyOnWriteArrayList<>();
    private int faultsLeft = 4;

    FaultyProxy(TestCluster target, Random random, List<Fault> faults) throws IOException {
        this.cluster = target.admin();
        this.openSearch = target.isOpenSearch();
        this.random = random;
        this.faults = faults;
        server = new Relay(this::handle);
    }

    URI endpoint() {
        return server.endpoint();
    }

    List<String> log() {
        return log;
    }

    /** The points in time that are still open, but for those whose id was lost and that the cluster does not list. */
    List<String> openPointsInTime() {
        return opened.stream()
                .filter(id -> !neverTold.contains(id))
                .filter(id -> cluster.call("POST", "/_search", "{\"size\": 0, \"pit\": {\"id\": \"" + id + "\"}}")
                                .body()
                                .path("_shards")
                                .path("successful")
                                .asInt()
                        > 0)
                .toList();
    }

    private synchronized Fault nextFault() {
        return random.nextInt(4) == 0 && faultsLeft-- > 0 ? faults.get(random.nextInt(faults.size())) : Fault.NONE;
    }

    private void handle(ClassicHttpRequest request, String body, ClassicHttpResponse response) throws IOException {
        Fault fault = nextFault();
        if (fault == Fault.LOGIN_PAGE
                && (request.getMethod().equals("DELETE") || request.getPath().endsWith("/_all"))) {
            fault = Fault.BAD_GATEWAY;
        }
        log.add(fault + " " + request.getMethod() + " " + request.getPath().replaceFirst("\\?.*", ""));
        switch (fault) {
            case OVERLOADED ->
                answer(
                        response,
                        429,
                        "{\"error\": {\"type\": \"rejected_execution_exception\", \"reason\": \"full\"}}");
            case BREAKER ->
                answer(
                        response,
                        429,
                        "{\"error\": {\"type\": \"circuit_breaking_exception\", \"reason\": \"too large\"}}");
            case THROTTLED -> answer(response, 403, "{\"message\": \"Request throttled due to too many requests\"}");
            case BAD_GATEWAY -> answer(response, 502, "<html><title>Bad Gateway</title></html>");
            case LOGIN_PAGE -> answer(response, 200, "<html><title>Sign in</title></html>");
            case REQUEST_LOST -> throw new IOException("dropped");
            default -> forward(request, body, response, fault);
        }
    }

    private void forward(ClassicHttpRequest request, String body, ClassicHttpResponse response, Fault fault)
            throws IOException {
        if (fault == Fault.PIT_LOST) {
            opened.forEach(this::closePointInTime);
        }
        Admin.Reply reply = cluster.call(request.getMethod(), request.getPath(), body.isEmpty() ? null : body);
        if (reply.status() == 200
                && request.getMethod().equals("POST")
                && request.getPath().matches(".*/(_pit|point_in_time)\\?.*")) {
            String id = reply.body().path(openSearch ? "pit_id" : "id").asText();
            opened.add(id);
            boolean listed = openSearch && request.getPath().matches("(.*[/,])?[^:/,]+(,.*)?/_search/point_in_time.*");
            if (!listed && EnumSet.range(Fault.RESPONSE_LOST, Fault.BODY_CUT).contains(fault)) {
                neverTold.add(id);
            }
        } else if (reply.status() == 200 && request.getPath().matches(".*/_search(\\?.*)?")) {
            spoil((ObjectNode) reply.body(), fault);
        }
        String text = Json.text(reply.body());
        answer(response, reply.status(), text);
        switch (fault) {
            case RESPONSE_LOST -> throw new IOException("dropped");
            case GATEWAY_TIMEOUT -> answer(response, 504, "upstream timed out");
            case BODY_CUT -> {
                byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
                response.setEntity(new EntityTemplate(bytes.length, ContentType.APPLICATION_JSON, null, out -> {
                    out.write(bytes, 0, random.nextInt(bytes.length));
                    out.flush();
                    throw new IOException("dropped");
                }));
            }
            default -> {}
        }
    }

    /** Takes away half of the hits and groups, and admits it as a cluster does. */
    private static void spoil(ObjectNode search, Fault fault) {
        switch (fault) {
            case SHARD_FAILED, SHARD_REJECTED -> {
                ObjectNode shards = search.withObjectProperty("_shards");
                shards.put("failed", 1)
                        .put("successful", shards.path("successful").asInt() - 1)
                        .putArray("failures")
                        .addObject()
                        .put("shard", 0)
                        .put("index", "fault_rows")
                        .putObject("reason")
                        .put("type", fault == Fault.SHARD_FAILED ? "i_o_exception" : "rejected_execution_exception")
                        .put("reason", "injected");
            }
            case TIMED_OUT -> search.put("timed_out", true);
            case CLUSTER_SKIPPED ->
                search.putObject("_clusters")
                        .put("total", 2)
                        .put("successful", 1)
                        .put("skipped", 1);
            default -> {
                return;
            }
        }
        for (JsonNode list : List.of(search.path("hits").path("hits"), search.findPath("buckets"))) {
            for (int i = list.size() - 1; i >= 0; i -= 2) {
                ((ArrayNode) list).remove(i);
            }
        }
    }

    private void closePointInTime(String id) {
        cluster.call(
                "DELETE",
                openSearch ? "/_search/point_in_time" : "/_pit",
                Json.text(Json.object().put(openSearch ? "pit_id" : "id", id)));
    }

    @Override
    public void close() {
        server.close();
        opened.forEach(this::closePointInTime);
    }
}
