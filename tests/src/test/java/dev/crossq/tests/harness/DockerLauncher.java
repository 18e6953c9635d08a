package dev.crossq.tests.harness;

import dev.crossq.dist.node.Node;
import dev.crossq.dist.node.NodeLauncher;
import dev.crossq.dist.node.NodeSpec;
import dev.crossq.dist.node.Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.Transferable;

/** Runs nodes from the makers' images. */
final class DockerLauncher implements NodeLauncher {
    /** Asks Testcontainers, which is slow to say no, only where there is a sign of an engine. */
    static boolean isAvailable() {
        boolean likely = System.getenv("DOCKER_HOST") != null
                || Files.exists(Path.of("/var/run/docker.sock"))
                || Files.exists(Path.of(System.getProperty("user.home"), ".docker/run/docker.sock"));
        return likely && DockerClientFactory.instance().isDockerAvailable();
    }

    @Override
    public boolean canRun(Server server) {
        return true;
    }

    /** The images bundle their makers' plugins, so asking for any just leaves the security plugin on. */
    @Override
    public Node start(NodeSpec spec) {
        Server server = spec.server();
        String image = server.isOpenSearch() ? "opensearchproject/opensearch:" : "elasticsearch:";
        String host = spec.name() + "-" + UUID.randomUUID();
        GenericContainer<?> container = new GenericContainer<>(image + server.version());
        container
                .withNetwork(Network.SHARED)
                .withNetworkAliases(host)
                .withExposedPorts(9200)
                .withEnv(spec.settings())
                .withEnv("DISABLE_INSTALL_DEMO_CONFIG", "true")
                .withEnv(
                        "DISABLE_SECURITY_PLUGIN", String.valueOf(spec.plugins().isEmpty()))
                .withEnv(server.variablePrefix() + "_JAVA_OPTS", "-Xms%1$dm -Xmx%1$dm".formatted(spec.heapMegabytes()))
                .waitingFor(Wait.forLogMessage(".*(\\] started|\"message\": ?\"started).*", 1)
                        .withStartupTimeout(Duration.ofMinutes(5)));
        spec.files()
                .forEach((path, text) -> container.withCopyToContainer(
                        Transferable.of(text), "/usr/share/" + server.product() + "/config/" + path));
        return new ContainerNode(container, host, CompletableFuture.runAsync(container::start));
    }

    private record ContainerNode(GenericContainer<?> container, String host, CompletableFuture<Void> started)
            implements Node {
        @Override
        public String httpAddress() {
            started.join();
            return container.getHost() + ":" + container.getMappedPort(9200);
        }

        @Override
        public String transportAddress() {
            started.join();
            return host + ":9300";
        }

        @Override
        public void close() {
            container.stop();
        }
    }
}
