package dev.crossq.engine.local;

import dev.crossq.engine.QueryException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A private temporary folder, made on first use and removed on close or when the JVM exits. */
public final class ScratchFolder implements AutoCloseable {
    private @Nullable Path folder;
    private @Nullable Thread remover;

    public synchronized Path path() {
        if (folder == null) {
            try {
                folder = Files.createTempDirectory("crossq-");
            } catch (IOException e) {
                throw QueryException.failed(
                        "cannot create a temporary folder in " + System.getProperty("java.io.tmpdir")
                                + "; set TMPDIR to a folder that can be written",
                        e);
            }
            remover = new Thread(this::remove);
            Runtime.getRuntime().addShutdownHook(remover);
        }
        return folder;
    }

    private synchronized void remove() {
        if (folder != null) {
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            } catch (IOException | UncheckedIOException e) {
                // Already gone, or going.
            }
            folder = null;
        }
    }

    @Override
    public synchronized void close() {
        remove();
        try {
            if (remover != null) {
                Runtime.getRuntime().removeShutdownHook(remover);
            }
        } catch (IllegalStateException e) {
            // The JVM is exiting, and the hook finds nothing left.
        }
    }
}
