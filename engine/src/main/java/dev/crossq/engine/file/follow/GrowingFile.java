package dev.crossq.engine.file.follow;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file that is held open, so that it is read to its end even after it has been renamed or deleted. */
final class GrowingFile implements Input {
    private static final int HEAD_BYTES = 1024;

    /** How long a writer may go on with a file that has lost its name. */
    private static final long LINGER_NANOS = Duration.ofSeconds(30).toNanos();

    private final String name;
    private final Path path;
    private final FileChannel channel;
    private final Consumer<String> warnings;
    private final PendingLines pending = new PendingLines();
    private final long sizeAtStart;
    private long position;

    /** Its first bytes, which tell it from what replaces it; and what they were before it was last truncated. */
    private volatile ByteBuffer head = ByteBuffer.allocate(0);

    private volatile ByteBuffer formerHead = head;

    /** After a truncation, the copy that has the rest of the old lines. It is read from {@link #position} first. */
    private @Nullable FileChannel copy;

    private volatile boolean named = true;
    private boolean ended;

    GrowingFile(String name, Path path, Consumer<String> warnings) throws IOException {
        this.name = name;
        this.path = path;
        this.channel = FileChannel.open(path);
        this.sizeAtStart = channel.size();
        this.warnings = warnings;
        this.head = ByteBuffer.wrap(read(channel, 0, HEAD_BYTES));
    }

    @Override
    public String name() {
        return name;
    }

    /** Says whether the source still leads to it. */
    void setNamed(boolean named) {
        this.named = named;
    }

    /** Goes on after its last whole line. */
    void skipToEnd() throws IOException {
        position = channel.size();
        for (int block = 8192; position > 0; ) {
            byte[] last = read(channel, Math.max(0, position - block), (int) Math.min(block, position));
            int end = last.length;
            while (end > 0 && last[end - 1] != '\n') {
                end--;
            }
            position = last.length == 0 ? 0 : position - (last.length - end);
            if (end > 0) {
                return;
            }
        }
    }

    /** How many bytes have been read or skipped. */
    long position() {
        return position;
    }

    /** Writes the events that begin in so many bytes before the position. */
    void copyLatest(long bytes, Path to) throws IOException {
        long from = Math.max(0, position - bytes);
        if (from > 0) {
            byte[] start = read(channel, from, (int) Math.min(bytes, 1 << 20));
            int skipped = 1;
            while (skipped < start.length
                    && (start[skipped - 1] != '\n' || PendingLines.mayContinue(start, skipped, start.length))) {
                skipped++;
            }
            from += skipped;
        }
        try (FileChannel out = FileChannel.open(
                to, StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.WRITE)) {
            for (long copied = 1; from < position && copied > 0; from += copied) {
                copied = channel.transferTo(from, position - from, out);
            }
        }
    }

    @Override
    public byte[] take(int most) throws IOException {
        byte[] more = read(Objects.requireNonNullElse(copy, channel), position, most);
        // Looked at after the read, so that no byte of the new content is taken for the old.
        if (copy == null && isTruncated()) {
            formerHead = head;
            copy = findCopy();
            if (copy == null) {
                warnings.accept(name + " was truncated; lines written just before that may have been missed");
            }
            more = copy == null ? new byte[0] : read(copy, position, most);
            if (more.length == 0) {
                return startAgain();
            }
        } else if (copy != null && more.length == 0) {
            return startAgain();
        }
        pending.add(more);
        position += more.length;
        ended = !named && pending.quietNanos() > LINGER_NANOS;
        // The last event of an old file must not wait, and so come after those of the next.
        return !ended && more.length < most && (position == sizeAtStart || !named)
                ? pending.takeLines()
                : pending.take(ended);
    }

    private boolean isTruncated() throws IOException {
        ByteBuffer now = ByteBuffer.wrap(read(channel, 0, HEAD_BYTES));
        if (channel.size() < position || now.limit() < head.limit() || !agree(now, head)) {
            return true;
        }
        head = now;
        return false;
    }

    private byte[] startAgain() throws IOException {
        if (copy != null) {
            copy.close();
        }
        copy = null;
        position = 0;
        head = ByteBuffer.wrap(read(channel, 0, HEAD_BYTES));
        return pending.take(true);
    }

    /** As logrotate's copytruncate leaves one. */
    private @Nullable FileChannel findCopy() throws IOException {
        try (Stream<Path> siblings = Files.list(path.resolveSibling(""))) {
            for (Path sibling : siblings.toList()) {
                if (isCopy(sibling, formerHead) && Files.size(sibling) >= position) {
                    return FileChannel.open(sibling);
                }
            }
            return null;
        }
    }

    /** Whether another file is a copy of this one, as it is or as it was, whose lines must not be given again. */
    boolean hasCopyAt(Path other) {
        return isCopy(other, head) || isCopy(other, formerHead);
    }

    private boolean isCopy(Path other, ByteBuffer start) {
        String own = String.valueOf(path.getFileName());
        String stem = own.replaceFirst("\\.\\w+$", "");
        if (other.equals(path)
                || !String.valueOf(other.getFileName()).matches(Pattern.quote(stem) + "(\\.\\w+)?[-._]\\d.*")) {
            return false;
        }
        try (FileChannel file = FileChannel.open(other)) {
            ByteBuffer theirs = ByteBuffer.wrap(read(file, 0, HEAD_BYTES));
            return start.hasRemaining() && agree(theirs, start);
        } catch (IOException e) {
            return false;
        }
    }

    /** Whether the longer starts with the shorter. */
    private static boolean agree(ByteBuffer a, ByteBuffer b) {
        int mismatch = a.mismatch(b);
        return mismatch < 0 || mismatch == Math.min(a.limit(), b.limit());
    }

    private static byte[] read(FileChannel file, long from, int most) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate((int) Math.max(0, Math.min(most, file.size() - from)));
        for (int count = 0; buffer.hasRemaining() && count >= 0; ) {
            count = file.read(buffer, from + buffer.position());
        }
        return buffer.hasRemaining() ? Arrays.copyOf(buffer.array(), buffer.position()) : buffer.array();
    }

    @Override
    public boolean isEnded() {
        return ended;
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            if (copy != null) {
                copy.close();
            }
        }
    }
}
