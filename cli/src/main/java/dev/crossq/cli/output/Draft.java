package dev.crossq.cli.output;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.local.ScratchFolder;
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
import org.jspecify.annotations.Nullable;

/** A file that grows beside its target and takes its place when complete. */
final class Draft {
    private final Path target;
    private final Path file;
    private final FileChannel channel;
    /** Holds the file, unless that must outlast the run. */
    private final @Nullable ScratchFolder scratch;

    private Draft(Path target, Path file, @Nullable ScratchFolder scratch) throws IOException {
        boolean replaces = Files.exists(target);
        if (replaces && !Files.isWritable(target)) {
            throw new AccessDeniedException(target.toString());
        }
        this.target = target;
        this.file = file;
        this.scratch = scratch;
        this.channel =
                FileChannel.open(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS, StandardOpenOption.CREATE);
        PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (replaces && old != null) {
            Files.setPosixFilePermissions(file, old.readAttributes().permissions());
        }
    }

    static Draft temporary(Path target) throws IOException {
        ScratchFolder scratch = ScratchFolder.in(target.resolveSibling(""));
        try {
            return new Draft(target, scratch.open().resolve("output"), scratch);
        } catch (IOException e) {
            scratch.close();
            throw e;
        }
    }

    /** Drops whatever was written after the checkpoint at {@code bytes}. */
    static Draft part(Path target, long bytes) throws IOException {
        Path file = target.resolveSibling(target.getFileName() + ".part");
        if (bytes > 0 && (!Files.exists(file) || Files.size(file) < bytes)) {
            throw QueryException.invalid(
                    null, file + " has lost rows that the cursor has passed", "add --restart to start again");
        }
        Draft draft = new Draft(target, file, null);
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
        return target.resolveSibling("");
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
        if (scratch != null) {
            scratch.close();
        } else if (Files.exists(file) && Files.size(file) == 0) {
            Files.deleteIfExists(file);
        }
    }
}
