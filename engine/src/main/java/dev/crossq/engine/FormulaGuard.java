package dev.crossq.engine;

import java.util.regex.Pattern;

/** Exports put a {@code '} before what a spreadsheet would run as a formula, and reading takes it off again. */
public final class FormulaGuard {
    /** How a guarded cell begins. Java and DuckDB read this pattern alike. */
    public static final String START = "'+[\\x00-\\x20]*[=@+-]";

    private static final Pattern GUARDED = Pattern.compile(START);

    private FormulaGuard() {}

    /** A value that itself looks like this needs a guard too, or it would lose its apostrophe. */
    public static boolean isGuarded(String cell) {
        return cell.startsWith("'") && GUARDED.matcher(cell).lookingAt();
    }
}
