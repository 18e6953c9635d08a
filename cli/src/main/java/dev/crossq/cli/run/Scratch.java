package dev.crossq.cli.run;

import dev.crossq.cli.host.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A private folder for one file that is needed only for a while. */
final class Scratch implements AutoCloseable {
    private final Path folder;

    Scratch(Path parent) {
        try {
            this.folder = Files.createTempDirectory(parent, ".crossq-");
        } catch (IOException e) {
            throw Failures.writing("a temporary file in " + parent, e);
        }
    }

    Path file() {
        return folder.resolve("output");
    }

    @Override
    public void close() {
        try {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(folder);
        } catch (IOException e) {
            throw Failures.writing(folder, e);
        }
    }
}
