package dev.crossq.ccs;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** The buffer under a JSON parser. It can give the very bytes of an object that the parser passes over. */
public final class RecordingInput extends InputStream {
    /** The parser would ask the socket for 8 KB at a time. */
    private static final int READ_BYTES = 64 * 1024;

    private final InputStream in;
    private byte[] buffer = new byte[READ_BYTES];

    /** Where the buffer begins in the whole input. */
    private long offset;

    private int position;
    private int limit;

    /** Where the object that is being recorded begins in the buffer, or -1. */
    private int start = -1;

    public RecordingInput(InputStream in) {
        this.in = in;
    }

    /** Takes {@code parser}, which reads this input, from an object's first token to its last. */
    public RawJson record(JsonParser parser) throws IOException {
        // The parser asks for more only once it has used all it has, so its last byte is still in the buffer.
        start = (int) (parser.currentLocation().getByteOffset() - 1 - offset);
        try {
            parser.skipChildren();
            return new RawJson(Arrays.copyOfRange(
                    buffer, start, (int) (parser.currentLocation().getByteOffset() - offset)));
        } finally {
            start = -1;
        }
    }

    @Override
    public int read() throws IOException {
        return position < limit || fill() ? buffer[position++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
        if (position == limit && !fill()) {
            return -1;
        }
        int count = Math.min(length, limit - position);
        System.arraycopy(buffer, position, into, at, count);
        position += count;
        return count;
    }

    private boolean fill() throws IOException {
        // The first few bytes stay too, since the parser reads until it has four.
        int keepFrom = start >= 0 ? start : Math.max(0, limit - 4);
        if (keepFrom > 0) {
            System.arraycopy(buffer, keepFrom, buffer, 0, limit - keepFrom);
        } else if (limit == buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * buffer.length);
        }
        offset += keepFrom;
        limit -= keepFrom;
        position = limit;
        start = Math.min(start, 0);
        int count = in.read(buffer, limit, buffer.length - limit);
        limit += Math.max(0, count);
        return count > 0;
    }
}
