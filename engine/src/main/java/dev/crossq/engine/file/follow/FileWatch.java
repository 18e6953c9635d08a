package dev.crossq.engine.file.follow;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Tasks;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.file.LocalFiles;
import dev.crossq.engine.file.Rotation;
import dev.crossq.engine.file.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Opens each file that some names or patterns come to match. It looks on a thread of its own, so that a file that is
 * soon rotated away is caught even while the reader is busy.
 */
final class FileWatch implements AutoCloseable {
    private static final Duration INTERVAL = Duration.ofMillis(40);

    private final List<String> locations;
    private final Activity activity;
    private final Queue<Input> opened = new ConcurrentLinkedQueue<>();

    /** By the system's key for a file, which a rename keeps. It is not used again while the file is open. */
    private final Map<Object, GrowingFile> growing = new LinkedHashMap<>();

    /** Copies of what has been read: zipped ones, and those made before a truncation. */
    private Set<Object> copies = new HashSet<>();

    /** With {@code fromStart} the files' present lines are read too, zipped ones included, the oldest first. */
    FileWatch(List<String> locations, boolean fromStart, Activity statement) throws IOException {
        this.locations = locations;
        this.activity = statement.child();
        for (SourceFile file : Rotation.oldestFirst(locations.stream()
                .flatMap(location -> new LocalFiles().find(location).stream())
                .toList())) {
            Object key = key(file.whole());
            if (file.isGzipped()) {
                if (copies.add(key) && fromStart) {
                    opened.add(new StreamInput(file.name(), file.unzipped()));
                }
            } else if (!growing.containsKey(key)) {
                GrowingFile input = open(file, key);
                if (!fromStart) {
                    input.skipToEnd();
                }
            }
        }
        Tasks.run(this::watch);
    }

    /** The next file that has been opened, or null. The caller closes it. */
    @Nullable
    Input nextOpened() {
        return opened.poll();
    }

    private GrowingFile open(SourceFile file, Object key) throws IOException {
        GrowingFile input = new GrowingFile(file.name(), file.whole(), activity.listener()::warning);
        growing.put(key, input);
        opened.add(input);
        return input;
    }

    private static Object key(Path path) throws IOException {
        return Objects.requireNonNullElse(
                Files.readAttributes(path, BasicFileAttributes.class).fileKey(), path);
    }

    private void watch() {
        try {
            while (true) {
                long start = System.nanoTime();
                look();
                // A pattern over a large tree is looked at less often.
                activity.pause(INTERVAL.plusNanos(10 * (System.nanoTime() - start)));
            }
        } catch (ClusterException stopped) {
            // The feed has been closed.
        }
    }

    private synchronized void look() {
        activity.checkRunning();
        growing.values().removeIf(GrowingFile::isEnded);
        Set<Object> present = new HashSet<>();
        Set<Object> stillCopies = new HashSet<>();
        for (SourceFile file :
                Rotation.oldestFirst(locations.stream().flatMap(this::find).toList())) {
            try {
                Object key = key(file.whole());
                present.add(key);
                // Until it has a few bytes, nothing tells what it is.
                if (growing.containsKey(key) || (Files.size(file.whole()) < 2 && !locations.contains(file.name()))) {
                    continue;
                }
                if (file.isGzipped()
                        || (copies.contains(key) && !locations.contains(file.name()))
                        || growing.values().stream().anyMatch(known -> known.hasCopyAt(file.whole()))) {
                    stillCopies.add(key);
                } else {
                    open(file, key);
                }
            } catch (IOException e) {
                // It is being rotated just now, and the next look finds it.
            }
        }
        copies = stillCopies;
        growing.forEach((key, input) -> input.setNamed(present.contains(key)));
    }

    private Stream<SourceFile> find(String location) {
        try {
            return new LocalFiles().find(location).stream();
        } catch (QueryException e) {
            if (e.kind() != QueryException.Kind.NOT_FOUND) {
                activity.warn(String.valueOf(e.getMessage()));
            }
            return Stream.empty();
        }
    }

    @Override
    public synchronized void close() {
        activity.close();
    }
}
