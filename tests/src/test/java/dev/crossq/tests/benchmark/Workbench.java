package dev.crossq.tests.benchmark;

import dev.crossq.dist.node.Admin;
import dev.crossq.dist.node.Node;
import dev.crossq.dist.node.NodeLauncher;
import dev.crossq.dist.node.NodeSpec;
import dev.crossq.dist.node.ZipLauncher;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** What the measurements share: a scratch folder, DuckDB, and the cluster, which starts only if a row needs it. */
final class Workbench implements AutoCloseable {
    private final Path folder = Files.createTempDirectory("crossq-benchmark-");
    private final List<Node> nodes = new ArrayList<>();
    private final int rows;
    private final int seed;
    private URI endpoint;

    /** With no endpoint, the cluster is two new nodes with generated data. */
    Workbench(URI endpoint, int rows, int seed) throws IOException {
        this.endpoint = endpoint == null ? null : URI.create(endpoint.toString().replaceFirst("/+$", ""));
        this.rows = rows;
        this.seed = seed;
        folder.toFile().deleteOnExit();
    }

    /** A scratch file, which goes when this process ends, on Ctrl-C too. */
    Path file(String name) {
        Path file = folder.resolve(name);
        file.toFile().deleteOnExit();
        return file;
    }

    static String quoted(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }

    static Connection openDuckDb() throws SQLException {
        Properties offline = new Properties();
        offline.setProperty("autoinstall_known_extensions", "false");
        return DriverManager.getConnection("jdbc:duckdb:", offline);
    }

    Admin cluster() {
        if (endpoint == null) {
            NodeLauncher launcher = new ZipLauncher(System.err::println);
            Node main = start(launcher, "main", 3072);
            Node eu = start(launcher, "eu", 1024);
            main.link("eu", eu);
            System.err.println("Loading generated data");
            WebLogs data = new WebLogs(seed);
            data.loadLogs(new Admin(main.endpoint()), rows);
            data.loadLogs(new Admin(eu.endpoint()), (int) (rows * 3L / 10));
            data.loadUsers(new Admin(main.endpoint()), rows);
            new AppLogs(seed).load(new Admin(main.endpoint()), rows / 2);
            endpoint = main.endpoint();
        }
        return new Admin(endpoint);
    }

    Crossq crossq() {
        return Crossq.at(cluster().endpoint());
    }

    private Node start(NodeLauncher launcher, String name, int heapMegabytes) {
        // The launcher trades peak speed for a quick start; here the optimising compiler is wanted.
        Node node = launcher.start(NodeSpec.of(name, launcher.newestOpenSearch())
                .withHeap(heapMegabytes)
                .withFile("jvm.options.d/benchmark.options", "-XX:TieredStopAtLevel=4\n"));
        nodes.add(node);
        return node;
    }

    @Override
    public void close() {
        nodes.forEach(Node::close);
    }
}
