package dev.crossq.engine.file.follow;

import dev.crossq.ccs.Tasks;
import dev.crossq.engine.file.FileErrors;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** A stream, which a thread of its own reads a little ahead. */
final class StreamInput implements Input {
    private static final int BLOCK_BYTES = 64 * 1024;

    private final String name;
    private final BlockingQueue<byte[]> blocks = new ArrayBlockingQueue<>(256);
    private final PendingLines pending = new PendingLines();
    private final CompletableFuture<Boolean> reading;
    private volatile boolean closed;
    private boolean ended;

    StreamInput(String name, InputStream in) {
        this.name = name;
        this.reading = Tasks.start(() -> readAll(in));
    }

    private boolean readAll(InputStream in) {
        byte[] buffer = new byte[BLOCK_BYTES];
        try (in) {
            for (int count = in.read(buffer); count >= 0 && !closed; count = in.read(buffer)) {
                blocks.put(Arrays.copyOf(buffer, count));
            }
        } catch (IOException e) {
            throw FileErrors.reading(name, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return true;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public byte[] take(int most) {
        boolean done = reading.isDone();
        int taken = 0;
        for (byte[] block = blocks.poll(); block != null; block = taken < most ? blocks.poll() : null) {
            pending.add(block);
            taken += block.length;
        }
        boolean drained = done && blocks.isEmpty();
        byte[] events = pending.take(drained);
        // A failure is thrown only after the lines before it have been given.
        if (drained && events.length == 0) {
            try {
                ended = reading.join();
            } catch (CompletionException e) {
                throw Tasks.rethrown(Objects.requireNonNullElse(e.getCause(), e));
            }
        }
        return events;
    }

    @Override
    public boolean isEnded() {
        return ended;
    }

    @Override
    public void close() {
        closed = true;
        blocks.clear();
    }
}
