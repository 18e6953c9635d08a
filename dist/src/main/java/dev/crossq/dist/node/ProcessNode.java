package dev.crossq.dist.node;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** A node under a small supervising shell, which clears up when its input closes: on {@link #close}, or however this process ends. */
final class ProcessNode implements Node {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    /** The node and its watcher each have a process group of their own, out of reach of Ctrl-C and other signals to ours. Servers refuse to run as root. */
    private static final String SUPERVISOR = """
            folder=$1; shift
            trap '' INT HUP TERM
            chmod +x bin/*
            if [ "$(id -u)" = 0 ]; then
              chown -R 65534:65534 "$folder"
              set -- setpriv --reuid=65534 --regid=65534 --clear-groups "$@"
            fi
            set -m
            (
              set -m
              { "$@"; touch "$folder/exited"; } </dev/null &
              set +m
              read -r _
              kill -KILL -- -$!
              wait
              rm -rf "$folder"
            ) <&0 &
            set +m
            wait
            """;

    private final NodeSpec spec;
    private final Path folder;
    private final Path home;
    private final Process supervisor;

    ProcessNode(NodeSpec spec, Path folder, Path home, Path java) throws IOException {
        this.spec = spec;
        this.folder = folder;
        this.home = home;
        ProcessBuilder command = new ProcessBuilder(
                        "bash",
                        "-c",
                        SUPERVISOR,
                        "crossq-node",
                        folder.toString(),
                        "bash",
                        "bin/" + spec.server().product())
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log().toFile());
        String prefix = spec.server().variablePrefix();
        command.environment().keySet().retainAll(Set.of("PATH", "LANG", "LC_ALL"));
        command.environment().put(prefix + "_JAVA_HOME", java.toString());
        command.environment()
                .put(
                        prefix + "_TMPDIR",
                        Files.createDirectory(folder.resolve("tmp")).toString());
        supervisor = command.start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    @Override
    public String httpAddress() {
        return address("http.ports");
    }

    @Override
    public String transportAddress() {
        return address("transport.ports");
    }

    private String address(String portsFile) {
        Path logs = home.resolve("logs");
        Instant deadline = Instant.now().plus(PATIENCE);
        try {
            while (!Files.exists(logs.resolve("http.ports")) || !Files.exists(logs.resolve(portsFile))) {
                if (Files.exists(folder.resolve("exited"))
                        || !supervisor.isAlive()
                        || Instant.now().isAfter(deadline)) {
                    List<String> lines = Files.readAllLines(log()).stream()
                            .filter(line -> !line.matches("\\s+at .*"))
                            .toList();
                    throw new NodeException(spec.server() + " did not start. Its log ends:\n"
                            + String.join("\n", lines.subList(Math.max(0, lines.size() - 12), lines.size())));
                }
                Thread.sleep(50);
            }
            return Files.readAllLines(logs.resolve(portsFile)).get(0);
        } catch (IOException e) {
            throw new NodeException(spec.server() + " did not start", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new NodeException("interrupted while " + spec.server() + " was starting");
        }
    }

    private Path log() {
        return folder.resolve("console.log");
    }

    @Override
    public void close() {
        try {
            supervisor.getOutputStream().close();
        } catch (IOException e) {
            throw new NodeException("could not stop " + spec.server(), e);
        }
        supervisor.onExit().join();
    }
}
