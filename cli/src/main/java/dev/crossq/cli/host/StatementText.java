package dev.crossq.cli.host;

import org.jspecify.annotations.Nullable;

/**
 * A statement and where it was written, so that an error can point at it.
 *
 * @param file null if it came from none
 * @param line of its first character, from 1, as is {@code column}
 */
public record StatementText(String text, @Nullable String file, int line, int column) {
    public static StatementText of(String text) {
        return new StatementText(text, null, 1, 1);
    }
}
