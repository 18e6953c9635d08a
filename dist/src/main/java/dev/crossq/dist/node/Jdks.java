package dev.crossq.dist.node;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds an installed Java that a server runs on. */
final class Jdks {
    private static final Pattern VERSION = Pattern.compile("JAVA_VERSION=\"(\\d+)");

    private Jdks() {}

    static Optional<Path> suitedTo(Server server) {
        Path running = Path.of(System.getProperty("java.home"));
        String user = System.getProperty("user.home");
        Stream<Path> named = System.getenv().entrySet().stream()
                .filter(variable -> variable.getKey().startsWith("JAVA_HOME"))
                .map(variable -> Path.of(variable.getValue()));
        Stream<Path> installed = Stream.of(
                        "/usr/lib/jvm", "/Library/Java/JavaVirtualMachines", user + "/.sdkman/candidates/java")
                .flatMap(folder -> Stream.ofNullable(new File(folder).listFiles())
                        .flatMap(Arrays::stream)
                        .sorted())
                .flatMap(home -> Stream.of(home.toPath(), home.toPath().resolve("Contents/Home")));
        return Stream.concat(Stream.concat(Stream.of(running), named), installed)
                .filter(home -> Files.isExecutable(home.resolve("bin/java")) && server.runsOn(majorVersion(home)))
                .findFirst();
    }

    private static int majorVersion(Path home) {
        try {
            Matcher version = VERSION.matcher(Files.readString(home.resolve("release")));
            return version.find() ? Integer.parseInt(version.group(1)) : 0;
        } catch (IOException notAJavaHome) {
            return 0;
        }
    }
}
