package dev.crossq.engine.file.remote;

import dev.crossq.ccs.ClusterException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A local file whose bytes stand where they do in the remote one. What is not written takes no disk space. */
record SparseFile(Path path) {
    /** In a new folder, so that no path that DuckDB may have cached ever gets other content. */
    static SparseFile create(Path scratch, String name) {
        try {
            Path path = Files.createTempDirectory(scratch, "remote").resolve(name);
            FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.SPARSE)
                    .close();
            return new SparseFile(path);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void clear() {
        use(file -> file.truncate(0));
    }

    void write(long position, ByteBuffer bytes) {
        use(file -> {
            for (long at = position; bytes.hasRemaining(); ) {
                at += file.write(bytes, at);
            }
        });
    }

    /** Replaces everything from a position on. */
    void endWith(long position, ByteBuffer bytes) {
        use(file -> file.truncate(position));
        write(position, bytes);
    }

    ByteBuffer read(Range range) {
        ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(range.length()));
        use(file -> {
            while (bytes.hasRemaining()) {
                if (file.read(bytes, range.start() + bytes.position()) < 0) {
                    throw new EOFException("it is cut short");
                }
            }
        });
        return bytes.flip();
    }

    void copy(Ranges ranges, SparseFile target) {
        ranges.pieces(1 << 20).forEach(piece -> target.write(piece.start(), read(piece)));
    }

    private interface Access {
        void run(FileChannel file) throws IOException;
    }

    private void use(Access access) {
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            access.run(file);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Unchecked, so that a full disk is not retried as a fault of the network. */
    private static ClusterException failure(IOException cause) {
        return new ClusterException(
                ClusterException.Kind.FAILED, "cannot keep a temporary copy: " + cause.getMessage(), cause);
    }
}
