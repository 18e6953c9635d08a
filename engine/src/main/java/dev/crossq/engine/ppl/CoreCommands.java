package dev.crossq.engine.ppl;

import org.jspecify.annotations.Nullable;

/** The commands that read, choose, summarize and combine rows. */
final class CoreCommands {
    private CoreCommands() {}

    static @Nullable Lowering<?> lowering(String syntax) {
        return switch (syntax) {
            case "Eval" -> new EvalLowering();
            case "Where" -> new WhereLowering();
            default -> null;
        };
    }
}
