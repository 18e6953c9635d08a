package dev.crossq.dist.node;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs nodes as child processes, from the server zips on Maven Central, on free loopback ports. */
public final class ZipLauncher implements NodeLauncher {
    /** These nodes live for minutes: a quick start and a small footprint matter more than peak speed. */
    private static final String JVM_OPTIONS = """
            -Xms%1$dm
            -Xmx%1$dm
            -XX:+UseSerialGC
            -XX:TieredStopAtLevel=1
            -XX:-AlwaysPreTouch
            -XX:-HeapDumpOnOutOfMemoryError
            """;

    private final Consumer<String> progress;

    public ZipLauncher(Consumer<String> progress) {
        this.progress = progress;
    }

    @Override
    public boolean canRun(Server server) {
        return Jdks.suitedTo(server).isPresent();
    }

    @Override
    public Node start(NodeSpec spec) {
        Server server = spec.server();
        Path java = Jdks.suitedTo(server).orElseThrow(() -> new NodeException("no installed Java can run " + server));
        try {
            Path folder = Files.createTempDirectory("crossq-" + spec.name() + "-");
            try {
                Path home = install(spec, folder);
                configure(spec, home.resolve("config"));
                progress.accept("Starting " + server + " as '" + spec.name() + "'");
                return new ProcessNode(spec, folder, home, java);
            } catch (IOException | NodeException e) {
                delete(folder); // A node that runs clears up after itself.
                throw e;
            }
        } catch (IOException e) {
            throw new NodeException("could not start " + server, e);
        }
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private Path install(NodeSpec spec, Path folder) throws IOException {
        Server server = spec.server();
        MavenZips.unpack(MavenZips.fetch(server.coordinates(), folder, progress), folder);
        Path home = folder.resolve(server.product() + "-" + server.version());
        for (String plugin : spec.plugins()) {
            MavenZips.unpack(
                    MavenZips.fetch(plugin, folder, progress),
                    home.resolve("plugins").resolve(plugin.split(":", 3)[1]));
        }
        return home;
    }

    private static void configure(NodeSpec spec, Path config) throws IOException {
        // The system picks the ports, and the node reports them in files.
        Map<String, String> settings = new TreeMap<>(
                Map.of("network.host", "127.0.0.1", "http.port", "0", "transport.port", "0", "node.portsfile", "true"));
        settings.putAll(spec.settings());
        Files.write(
                config.resolve(spec.server().product() + ".yml"),
                settings.entrySet().stream()
                        .map(setting -> setting.getKey() + ": " + setting.getValue())
                        .toList());

        Path options = config.resolve("jvm.options");
        Files.write(
                options,
                Files.readAllLines(options).stream()
                        .filter(line -> !line.matches(".*(GC|G1|CMS|-Xlog|-Xm[sx]).*"))
                        .toList());
        Files.writeString(options, JVM_OPTIONS.formatted(spec.heapMegabytes()), StandardOpenOption.APPEND);

        for (Map.Entry<String, String> file : spec.files().entrySet()) {
            Path path = config.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.writeString(path, file.getValue());
        }
    }
}
