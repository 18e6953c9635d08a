package dev.crossq.engine.file;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Tasks;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.file.follow.LineFeed;
import dev.crossq.engine.local.ScratchFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** The source {@code "-"}. It is read once into a private file, so that every statement of a session sees the same rows. */
public final class StandardInput implements AutoCloseable {
    static final String LOCATION = "-";
    private static final String NAME = "stdin";

    private final InputStream in;
    private final ScratchFolder folder = new ScratchFolder();
    private @Nullable CompletableFuture<Path> spooled;

    public StandardInput(InputStream in) {
        this.in = in;
    }

    /** Waits for the end of the input, or until the statement is stopped. */
    SourceFile file(Activity activity) {
        CompletableFuture<Path> waiting = spooled().copy();
        Runnable withdraw = activity.onStop(() -> waiting.cancel(false));
        try {
            return new LocalFiles.File(NAME, waiting.join());
        } catch (CompletionException | CancellationException e) {
            activity.checkRunning();
            throw e.getCause() instanceof QueryException known ? known : e;
        } finally {
            withdraw.run();
        }
    }

    /** Gives the lines as they come, unless an earlier statement has had them. */
    synchronized LineFeed follow(Activity activity) {
        if (spooled != null) {
            throw QueryException.invalid("cannot follow stdin, which an earlier statement has read");
        }
        spooled = CompletableFuture.failedFuture(QueryException.invalid("stdin has been used up by following it"));
        return LineFeed.of(NAME, in, activity);
    }

    private synchronized CompletableFuture<Path> spooled() {
        if (spooled == null) {
            spooled = Tasks.start(this::spool);
        }
        return spooled;
    }

    private Path spool() {
        Path file = folder.path().resolve(NAME);
        try {
            Files.copy(in, file);
            return file;
        } catch (IOException e) {
            throw FileErrors.reading(NAME, e);
        }
    }

    @Override
    public void close() {
        folder.close();
    }
}
