package dev.crossq.engine.file.follow;

import dev.crossq.engine.file.text.LogEvents;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;

/** Bytes that have arrived from one file or stream, and are handed on a whole event at a time. */
final class PendingLines {
    /** An event's further lines come right behind it, so after this long it counts as whole. */
    private static final long QUIET_NANOS = Duration.ofMillis(250).toNanos();

    /** More is handed on even in the middle of an event or a line. */
    private static final int MOST_BYTES = 32 << 20;

    private static final byte[] NOTHING = {};

    private byte[] bytes = NOTHING;
    private int size;
    private long grewAt = System.nanoTime();

    void add(byte[] more) {
        if (size + more.length > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size + more.length, size + size / 2));
        }
        System.arraycopy(more, 0, bytes, size, more.length);
        size += more.length;
        grewAt = more.length > 0 ? System.nanoTime() : grewAt;
    }

    long quietNanos() {
        return System.nanoTime() - grewAt;
    }

    /** The events that are whole. With {@code ended}, all that there is. */
    byte[] take(boolean ended) {
        return ended || size > MOST_BYTES
                ? take(size)
                : quietNanos() > QUIET_NANOS ? takeLines() : take(lastEventStart());
    }

    /** The whole lines, for when no further ones are expected soon. */
    byte[] takeLines() {
        return take(lineStart(size));
    }

    private byte[] take(int end) {
        if (end == 0) {
            return NOTHING;
        }
        byte[] taken = Arrays.copyOf(bytes, end);
        bytes = Arrays.copyOfRange(bytes, end, size);
        size -= end;
        return taken;
    }

    /** Only a whole line can show that it starts an event. */
    private int lastEventStart() {
        int start = lineStart(size);
        do {
            start = lineStart(start - 1);
        } while (start > 0 && mayContinue(bytes, start, size));
        return start;
    }

    /** The start of the line that this position is in. */
    private int lineStart(int position) {
        int start = Math.max(0, position);
        while (start > 0 && bytes[start - 1] != '\n') {
            start--;
        }
        return start;
    }

    /** Whether the line that starts there may belong to the event before it. */
    static boolean mayContinue(byte[] text, int start, int limit) {
        return LogEvents.mayContinue(new String(text, start, Math.min(16, limit - start), StandardCharsets.ISO_8859_1));
    }
}
