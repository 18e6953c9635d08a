package dev.crossq.dist.demo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Json;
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
import java.util.stream.Stream;

/** Two linked OpenSearch nodes on this machine, with sample data. */
public final class LocalDemo implements Demo {
    /** A query breaks where the shell waits for more, and starts with no space, which would keep it out of history. */
    private static final String INTRODUCTION = """

            A day of a shop's logs is here and on the remote cluster 'eu', with its users.
            Something went wrong a few hours ago. To find out what, try:

            source=logs, eu:logs | where status >= 500 |
              stats count() as errors by _cluster, service | sort - errors | head 5

            source=eu:logs | where service = 'checkout' and status >= 500 |
              stats count() by span(@timestamp, 1h), release

            SELECT u.plan, COUNT(DISTINCT l.user) AS people
              FROM eu:logs l JOIN users u ON l.user = u.user
              WHERE l.status = 503 GROUP BY u.plan;

            """;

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
        CompletableFuture<Void> remote =
                CompletableFuture.runAsync(() -> load(eu, "logs", SampleLogs.MAPPINGS, SampleLogs.europe(now)));
        load(local, "logs", SampleLogs.MAPPINGS, SampleLogs.america(now));
        load(local, "users", SampleUsers.MAPPINGS, SampleUsers.all(now));
        remote.join();
        return local.endpoint();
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

    @Override
    public synchronized void close() {
        closed = true;
        nodes.forEach(Node::close);
    }
}
