package dev.crossq.engine;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about the files that a statement reads.
 *
 * @param format null to go by each file's name or, failing that, its content
 * @param encoding null for UTF-8
 */
public record InputOptions(
        @Nullable FileFormat format, @Nullable Charset encoding) {
    public static final InputOptions DEFAULT = new InputOptions(null, null);
}
