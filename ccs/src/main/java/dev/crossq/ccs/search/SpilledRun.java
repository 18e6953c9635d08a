package dev.crossq.ccs.search;

import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.document.Hit;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A stream's hits, kept in a private temporary file that vanishes when it is closed or the process ends. */
final class SpilledRun implements AutoCloseable {
    private final FileChannel file;
    private @Nullable ObjectInputStream input;
    private @Nullable Hit head;
    private long remaining;

    private SpilledRun(FileChannel file) {
        this.file = file;
    }

    static SpilledRun of(HitStream hits) {
        SpilledRun run;
        try {
            run = new SpilledRun(FileChannel.open(
                    Files.createTempFile("crossq-", ".run"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE));
        } catch (IOException e) {
            throw failure(e);
        }
        try {
            run.write(hits);
            return run;
        } catch (IOException | RuntimeException e) {
            run.close();
            throw e instanceof RuntimeException unchecked ? unchecked : failure(e);
        }
    }

    private void write(HitStream hits) throws IOException {
        ObjectOutputStream output = new ObjectOutputStream(new BufferedOutputStream(Channels.newOutputStream(file)));
        for (List<Hit> page = hits.next(); page != null; page = hits.next()) {
            for (Hit hit : page) {
                output.writeObject(new Object[] {hit.row(), hit.sort().toArray()});
                output.reset();
                remaining++;
            }
        }
        output.flush();
        input = new ObjectInputStream(new BufferedInputStream(Channels.newInputStream(file.position(0))));
    }

    /** Moves {@link #head} to the next hit, if there is one. */
    boolean advance() {
        if (remaining == 0) {
            return false;
        }
        remaining--;
        try {
            Object[] parts = (Object[]) Objects.requireNonNull(input).readObject();
            head = new Hit((Object[]) parts[0], Arrays.asList((Object[]) parts[1]), "");
            return true;
        } catch (IOException | ClassNotFoundException e) {
            throw failure(e);
        }
    }

    Hit head() {
        return Objects.requireNonNull(head);
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static ClusterException failure(Exception cause) {
        return new ClusterException(
                ClusterException.Kind.FAILED,
                "cannot keep sorted rows in a temporary file: " + cause.getMessage(),
                cause);
    }
}
