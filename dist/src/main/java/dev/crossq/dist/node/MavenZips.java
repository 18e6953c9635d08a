package dev.crossq.dist.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Fetches zips through Maven, so that the user's mirrors, proxies and cache apply, and unpacks them. */
public final class MavenZips {
    private MavenZips() {}

    /** The zip of {@code group:artifact:version}, or the jar if a classifier follows: in the local repository, or else copied into {@code scratch}. */
    public static Path fetch(String coordinates, Path scratch, Consumer<String> progress) throws IOException {
        String[] parts = coordinates.split(":", 4);
        boolean jar = parts.length == 4;
        String file = parts[1] + "-" + parts[2] + (jar ? "-" + parts[3] + ".jar" : ".zip");
        Path cached = Path.of(
                System.getProperty("user.home"),
                ".m2/repository",
                parts[0].replace('.', '/'),
                parts[1],
                parts[2],
                file);
        if (Files.exists(cached)) {
            return cached;
        }
        progress.accept("Fetching " + file + " with Maven; this happens once");
        Process maven;
        try {
            maven = new ProcessBuilder(
                            "mvn",
                            "-q",
                            "-B",
                            "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy",
                            "-Dartifact="
                                    + String.join(":", parts[0], parts[1], parts[2], jar ? "jar:" + parts[3] : "zip"),
                            "-DoutputDirectory=" + scratch)
                    .directory(scratch.toFile())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            throw new NodeException("Maven (mvn) must be on the PATH to fetch " + file, e);
        }
        String output = new String(maven.getInputStream().readAllBytes(), UTF_8);
        if (maven.onExit().join().exitValue() != 0) {
            throw new NodeException("Maven could not fetch " + file + ": "
                    + output.lines().findFirst().orElse(""));
        }
        return scratch.resolve(file);
    }

    static void unpack(Path zip, Path folder) throws IOException {
        try (ZipFile archive = new ZipFile(zip.toFile())) {
            for (ZipEntry entry : archive.stream().toList()) {
                Path file = folder.resolve(entry.getName()).normalize();
                if (!file.startsWith(folder)) {
                    throw new IOException(zip + " holds a path outside itself: " + entry.getName());
                }
                Files.createDirectories(entry.isDirectory() ? file : file.getParent());
                if (!entry.isDirectory()) {
                    try (InputStream content = archive.getInputStream(entry)) {
                        Files.copy(content, file);
                    }
                }
            }
        }
    }
}
