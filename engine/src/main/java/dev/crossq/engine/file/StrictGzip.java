package dev.crossq.engine.file;

import java.io.FileInputStream;
import java.io.IOException;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Unzips every member of a gzip file. The JDK's stream takes a cut or damaged header after the first for the end. */
final class StrictGzip extends GZIPInputStream {
    private static final int TRAILER_BYTES = 8;

    private final FileInputStream file;
    private long endOfBuffer;

    StrictGzip(FileInputStream file) throws IOException {
        super(file, 1 << 16);
        this.file = file;
    }

    @Override
    protected void fill() throws IOException {
        super.fill();
        endOfBuffer = file.getChannel().position();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = super.read(bytes, offset, length);
        if (count < 0) {
            // Only zeros, with which tapes and some writers pad, may follow the last member.
            file.getChannel().position(endOfBuffer - inf.getRemaining() + TRAILER_BYTES);
            for (int next = file.read(); next >= 0; next = file.read()) {
                if (next != 0) {
                    throw new ZipException();
                }
            }
        }
        return count;
    }
}
