package dev.crossq.cli.output;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Gathers lines and encodes them as UTF-8 in large pieces, which is much faster than a {@code Writer}. */
final class TextBuffer {
    private static final int PIECE = 32 * 1024;

    private final StringBuilder text = new StringBuilder();
    private final OutputStream out;

    TextBuffer(OutputStream out) {
        this.out = out;
    }

    /** Where the current line grows. */
    StringBuilder builder() {
        return text;
    }

    void line(String line) throws IOException {
        text.append(line);
        endLine();
    }

    void lines(List<String> lines) throws IOException {
        for (String line : lines) {
            line(line);
        }
    }

    void endLine() throws IOException {
        text.append('\n');
        if (text.length() >= PIECE) {
            drain();
        }
    }

    void drain() throws IOException {
        out.write(text.toString().getBytes(StandardCharsets.UTF_8));
        text.setLength(0);
    }
}
