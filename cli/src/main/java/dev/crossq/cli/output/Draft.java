package dev.crossq.cli.output;

import dev.crossq.engine.QueryException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/** A file that grows beside its target and takes its place when complete. */
final class Draft {
    private final Path target;
    private final Path file;
    private final FileChannel channel;
    private final boolean resumable;

    private Draft(Path target, Path file, boolean resumable) throws IOException {
        boolean replaces = Files.exists(target);
        if (replaces && !Files.isWritable(target)) {
            throw new AccessDeniedException(target.toString());
        }
        this.target = target;
        this.file = file;
        this.resumable = resumable;
        this.channel = FileChannel.open(
                file,
                StandardOpenOption.WRITE,
                LinkOption.NOFOLLOW_LINKS,
                resumable ? StandardOpenOption.CREATE : StandardOpenOption.CREATE_NEW);
        PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (replaces && old != null) {
            Files.setPosixFilePermissions(file, old.readAttributes().permissions());
        }
    }

    static Draft temporary(Path target) throws IOException {
        return new Draft(
                target,
                target.resolveSibling(".crossq-"
                        + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp"),
                false);
    }

    /** Drops whatever was written after the checkpoint at {@code bytes}. */
    static Draft part(Path target, long bytes) throws IOException {
        Path file = target.resolveSibling(target.getFileName() + ".part");
        if (bytes > 0 && (!Files.exists(file) || Files.size(file) < bytes)) {
            throw QueryException.invalid(
                    null, file + " has lost rows that the cursor has passed", "add --restart to start again");
        }
        Draft draft = new Draft(target, file, true);
        if (draft.channel.tryLock() == null) {
            draft.channel.close();
            throw QueryException.invalid("another process is writing " + file);
        }
        draft.channel.truncate(bytes).position(bytes);
        return draft;
    }

    OutputStream stream() {
        return Channels.newOutputStream(channel);
    }

    Path folder() {
        return file.resolveSibling("");
    }

    long sync() throws IOException {
        channel.force(false);
        return channel.position();
    }

    void commit() throws IOException {
        channel.close();
        Files.move(file, target, StandardCopyOption.ATOMIC_MOVE);
    }

    void close() throws IOException {
        channel.close();
        if (!resumable || (Files.exists(file) && Files.size(file) == 0)) {
            Files.deleteIfExists(file);
        }
    }
}
