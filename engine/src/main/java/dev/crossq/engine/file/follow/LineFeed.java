package dev.crossq.engine.file.follow;

import dev.crossq.ccs.Activity;
import dev.crossq.engine.file.FileErrors;
import dev.crossq.engine.file.LocalFiles;
import dev.crossq.engine.file.SourceFile;
import dev.crossq.engine.local.ScratchFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The lines of files or of stdin, each given once, in pieces that are files themselves. */
public final class LineFeed implements AutoCloseable {
    private static final Duration TICK = Duration.ofMillis(40);
    private static final int ROUND_BYTES = 2 << 20;

    private final Activity activity;
    private final ScratchFolder scratch = new ScratchFolder();
    private final List<Input> inputs = new ArrayList<>();
    private final @Nullable FileWatch watch;

    private LineFeed(@Nullable FileWatch watch, Activity activity) {
        this.watch = watch;
        this.activity = activity;
    }

    /** It ends with the stream. */
    public static LineFeed of(String name, InputStream in, Activity activity) {
        LineFeed feed = new LineFeed(null, activity);
        feed.inputs.add(new StreamInput(name, in));
        return feed;
    }

    /** It never ends. With {@code fromStart} it gives the lines that the files have already. */
    public static LineFeed of(List<String> locations, boolean fromStart, Activity activity) {
        try {
            LineFeed feed = new LineFeed(new FileWatch(locations, fromStart, activity), activity);
            feed.adopt();
            return feed;
        } catch (IOException e) {
            throw FileErrors.reading(String.join(", ", locations), e);
        }
    }

    private void adopt() {
        for (Input input = watch == null ? null : watch.nextOpened();
                input != null;
                input = Objects.requireNonNull(watch).nextOpened()) {
            inputs.add(input);
        }
    }

    /** Waits for more lines. Gives none only at the end. The pieces last until the next call. */
    public List<SourceFile> next() {
        List<SourceFile> pieces = new ArrayList<>();
        while (pieces.isEmpty() && (watch != null || !inputs.isEmpty())) {
            adopt();
            int room = ROUND_BYTES;
            for (Input input : List.copyOf(inputs)) {
                try {
                    byte[] lines = input.take(room);
                    if (lines.length > 0) {
                        pieces.add(new LocalFiles.File(input.name(), Files.write(piece(pieces.size()), lines)));
                        room -= lines.length;
                    }
                    if (input.isEnded()) {
                        inputs.remove(input);
                        input.close();
                    }
                } catch (IOException e) {
                    throw FileErrors.reading(input.name(), e);
                }
                // The inputs are in the order of their age, and a zipped one is old from start to end.
                if (room < ROUND_BYTES / 2 || (watch != null && input instanceof StreamInput && !input.isEnded())) {
                    break;
                }
            }
            activity.pause(pieces.isEmpty() ? TICK : Duration.ZERO);
        }
        return pieces;
    }

    /** The end of what each file held at the start: the events that begin in its last so many bytes. */
    public List<SourceFile> latest(long bytes) {
        List<SourceFile> pieces = new ArrayList<>();
        for (GrowingFile file : files()) {
            try {
                file.copyLatest(bytes, piece(pieces.size()));
                pieces.add(new LocalFiles.File(file.name(), piece(pieces.size())));
            } catch (IOException e) {
                throw FileErrors.reading(file.name(), e);
            }
        }
        return pieces;
    }

    /** The most that any file held at the start. */
    public long longest() {
        return files().stream().mapToLong(GrowingFile::position).max().orElse(0);
    }

    private List<GrowingFile> files() {
        return inputs.stream()
                .filter(GrowingFile.class::isInstance)
                .map(GrowingFile.class::cast)
                .toList();
    }

    /** A piece with no lines. */
    public SourceFile nothing(String name) {
        try {
            return new LocalFiles.File(name, Files.write(scratch.path().resolve("nothing"), new byte[0]));
        } catch (IOException e) {
            throw FileErrors.reading(name, e);
        }
    }

    private Path piece(int number) {
        return scratch.path().resolve("piece-" + number);
    }

    @Override
    public void close() {
        try (scratch) {
            if (watch != null) {
                watch.close();
            }
            adopt();
            for (Input input : inputs) {
                input.close();
            }
        } catch (IOException e) {
            throw FileErrors.reading("a followed file", e);
        }
    }
}
