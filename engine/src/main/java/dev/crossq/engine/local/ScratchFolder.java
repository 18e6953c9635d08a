package dev.crossq.engine.local;

import dev.crossq.engine.QueryException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A private temporary folder, made on first use and removed on close or when the JVM exits. Its process holds a lock in
 * it, which the system frees however that process ends, so a later run can tell what a killed one has left behind.
 */
public final class ScratchFolder implements AutoCloseable {
    private static final String LOCK = "crossq.lock";

    /** Closing any channel to a file frees the process's lock on it, so these must not even be tried. */
    private static final Set<Path> OWN = new HashSet<>();

    private final Path parent;
    private final String prefix;
    private @Nullable Path folder;
    private @Nullable FileChannel lock;
    private @Nullable Thread remover;

    /** In the system's temporary folder. */
    public ScratchFolder() {
        this(Path.of(System.getProperty("java.io.tmpdir")), "crossq-");
    }

    private ScratchFolder(Path parent, String prefix) {
        this.parent = parent;
        this.prefix = prefix;
    }

    /** A hidden one, on the same disk as the files in {@code parent}. */
    public static ScratchFolder in(Path parent) {
        return new ScratchFolder(parent.toAbsolutePath(), ".crossq-");
    }

    public Path path() {
        try {
            return open();
        } catch (IOException e) {
            throw QueryException.failed(
                    "cannot create a temporary folder in " + parent + "; set TMPDIR to a folder that can be written",
                    e);
        }
    }

    /** As {@link #path}, for a caller that words its own error. */
    public synchronized Path open() throws IOException {
        if (folder == null) {
            removeAbandoned();
            synchronized (OWN) {
                folder = Files.createTempDirectory(parent, prefix);
                OWN.add(folder.getFileName());
            }
            remover = new Thread(this::remove);
            Runtime.getRuntime().addShutdownHook(remover);
            lock(folder);
        }
        return folder;
    }

    /** The file gets its name only once it is locked. Where there are no locks, it never does. */
    private void lock(Path fresh) throws IOException {
        Path draft = fresh.resolve(LOCK + ".new");
        FileChannel channel = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        lock = channel;
        try {
            channel.lock();
            Files.move(draft, fresh.resolve(LOCK));
        } catch (IOException noLocks) {
            // The folder works all the same, and is only left behind if this process is killed.
        }
    }

    /** Removes the folders of this kind whose processes have ended. */
    public void removeAbandoned() {
        try (DirectoryStream<Path> siblings = Files.newDirectoryStream(
                parent, sibling -> String.valueOf(sibling.getFileName()).startsWith(prefix))) {
            for (Path sibling : siblings) {
                synchronized (OWN) {
                    if (!OWN.contains(sibling.getFileName()) && isAbandoned(sibling)) {
                        delete(sibling);
                    }
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            // They are left for another run.
        }
    }

    /** In a folder that others can write to, only what is ours and closed to them is safe to walk. */
    private static boolean isAbandoned(Path folder) {
        try {
            if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                    || !Files.isRegularFile(folder.resolve(LOCK), LinkOption.NOFOLLOW_LINKS)) {
                return false;
            }
            try (FileChannel channel = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.WRITE)) {
                return channel.tryLock() != null && isOurs(folder);
            }
        } catch (IOException e) {
            return false;
        }
    }

    /** A container's user may have no name, so a new file tells who that is. */
    private static boolean isOurs(Path folder) throws IOException {
        Path probe = Files.createTempFile(folder.getParent(), ".owner-", null);
        try {
            return Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(probe));
        } finally {
            Files.delete(probe);
        }
    }

    /** The lock goes last, so that a removal that is cut short is taken up again. */
    private static void delete(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            files.filter(file -> !file.endsWith(LOCK))
                    .sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
            Files.deleteIfExists(folder.resolve(LOCK));
            Files.deleteIfExists(folder);
        } catch (IOException | UncheckedIOException e) {
            // Already gone, or going.
        }
    }

    private synchronized void remove() {
        if (folder != null) {
            try {
                if (lock != null) {
                    lock.close();
                }
            } catch (IOException e) {
                // Nothing was written to it.
            }
            delete(folder);
            synchronized (OWN) {
                OWN.remove(folder.getFileName());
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
