package dev.crossq.grammar;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;

/** Reads a resource of examples: a line of text, then an indented line with what is expected of it. */
final class Examples {
    private Examples() {}

    record Example(String text, String expected) {
        @Override
        public String toString() {
            return text;
        }
    }

    static List<Example> in(String resource) {
        try (InputStream stream = Examples.class.getResourceAsStream("/" + resource)) {
            List<String> lines = new String(stream.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank())
                    .toList();
            return IntStream.range(0, lines.size() / 2)
                    .mapToObj(i ->
                            new Example(lines.get(2 * i), lines.get(2 * i + 1).strip()))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
