package dev.crossq.dist.demo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Tasks;
import dev.crossq.cli.Demo;
import dev.crossq.dist.node.Admin;
import dev.crossq.dist.node.Node;
import dev.crossq.dist.node.NodeException;
import dev.crossq.dist.node.NodeLauncher;
import dev.crossq.dist.node.NodeSpec;
import dev.crossq.dist.node.ZipLauncher;
import java.io.PrintStream;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Two linked OpenSearch nodes on this machine, with sample data. */
public final class LocalDemo implements Demo {
    /** A query breaks where the shell waits for more, and starts with no space, which would keep it out of history. */
    private static final String INTRODUCTION = """

            A shop's logs are here and on the remote cluster 'eu', and more keep coming.
            Queries that name no source read 'events'. Something is wrong; try:

            log.level=ERROR

            \\since 1h
            service.name=checkout | contrast http.response.status_code >= 500

            \\tail service.version=2.5.0

            SELECT u.plan, COUNT(DISTINCT e.user.id) AS people
            FROM eu:events e JOIN users u ON e.user.id = u.user
            WHERE e.http.response.status_code >= 500 GROUP BY u.plan;

            """;

    private static final long MILLIS_BETWEEN_EVENTS = 700;

    private final ScheduledExecutorService writer =
            Executors.newSingleThreadScheduledExecutor(Tasks.daemons("crossq-demo"));
    private final List<Node> nodes = new ArrayList<>();
    private boolean closed;

    @Override
    public URI start(PrintStream progress) {
        NodeLauncher launcher = new ZipLauncher(progress::println);
        Node local = launch(launcher, "main");
        Node eu = launch(launcher, "eu");
        local.link("eu", eu);

        progress.println("Loading sample data");
        Instant now = Instant.now();
        CompletableFuture<Void> remote = CompletableFuture.runAsync(() -> {
            load(eu, "logs", SampleLogs.MAPPINGS, SampleLogs.europe(now));
            loadEvents(eu, new SampleEvents("eu-west", now));
        });
        loadEvents(local, new SampleEvents("us-east", now));
        load(local, "logs", SampleLogs.MAPPINGS, SampleLogs.america(now));
        load(local, "users", SampleUsers.MAPPINGS, SampleUsers.all(now));
        remote.join();
        return local.endpoint();
    }

    @Override
    public String source() {
        return "events, eu:events";
    }

    @Override
    public String introduction() {
        return INTRODUCTION;
    }

    private synchronized Node launch(NodeLauncher launcher, String name) {
        if (closed) {
            throw new NodeException("the demo was stopped");
        }
        Node node = launcher.start(NodeSpec.of(name, launcher.newestOpenSearch()));
        nodes.add(node);
        return node;
    }

    private static void load(Node node, String index, String mappings, Stream<JsonNode> documents) {
        Admin admin = new Admin(node.endpoint());
        admin.send("PUT", "/" + index, "{\"settings\": {\"number_of_replicas\": 0}, \"mappings\": " + mappings + "}");
        admin.addDocuments(index, documents.map(Json::text).iterator());
    }

    /** Goes on writing them until the node stops. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void loadEvents(Node node, SampleEvents events) {
        load(node, "events", SampleEvents.MAPPINGS, events.history());
        Admin admin = new Admin(node.endpoint());
        writer.scheduleWithFixedDelay(
                () -> events.at(Instant.now()).ifPresent(event -> admin.call("POST", "/events/_doc", Json.text(event))),
                0,
                MILLIS_BETWEEN_EVENTS,
                TimeUnit.MILLISECONDS);
    }

    @Override
    public synchronized void close() {
        closed = true;
        writer.shutdownNow();
        nodes.forEach(Node::close);
    }
}
