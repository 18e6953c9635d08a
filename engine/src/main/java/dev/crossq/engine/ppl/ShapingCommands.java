package dev.crossq.engine.ppl;

import org.jspecify.annotations.Nullable;

/** The commands that take text and arrays apart, convert values and pivot tables. */
final class ShapingCommands {
    private ShapingCommands() {}

    static @Nullable Lowering<?> lowering(String syntax) {
        return switch (syntax) {
            default -> null;
        };
    }
}
