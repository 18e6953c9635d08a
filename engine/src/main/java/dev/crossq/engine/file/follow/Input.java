package dev.crossq.engine.file.follow;

import java.io.IOException;

/** Somewhere that lines come from. */
interface Input extends AutoCloseable {
    /** For messages. */
    String name();

    /** The whole events among up to about so many further bytes. It does not wait. */
    byte[] take(int most) throws IOException;

    /** Whether it has given all that it ever will. */
    boolean isEnded();

    @Override
    void close() throws IOException;
}
