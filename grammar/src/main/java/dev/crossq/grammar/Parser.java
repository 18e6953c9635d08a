package dev.crossq.grammar;

import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.Statement;
import dev.crossq.grammar.builder.Trees;
import org.jspecify.annotations.Nullable;

/** Turns text into syntax trees, or throws a {@link SyntaxException} that points at what is wrong. */
public final class Parser {
    /** The most characters in a statement. */
    public static final int MAX_LENGTH = 1 << 20;

    /** The most brackets and CASE expressions that can be open at once. */
    public static final int MAX_NESTING = 200;

    /** The most commands, joins and operators that can each build on the one before. AND, OR and IN do not count. */
    public static final int MAX_STEPS = 1000;

    private Parser() {}

    /** Parses one statement, which may end in a semicolon. Without a language, the text tells it. */
    public static Statement statement(String text, @Nullable Language language) {
        return statement(text, language, false);
    }

    /** With {@code hasDefaultSource}, a pipeline may name no source, and then reads a dataset with no names. */
    public static Statement statement(String text, @Nullable Language language, boolean hasDefaultSource) {
        checkLength(text);
        return Trees.statement(text, language != null ? language : Language.of(text), hasDefaultSource);
    }

    public static Expression expression(String text, Dialect dialect) {
        checkLength(text);
        return Trees.expression(text, dialect);
    }

    private static void checkLength(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new SyntaxException(
                    new Span(0, 0),
                    "the statement is longer than " + MAX_LENGTH + " characters",
                    "keep long lists of values in a file or an index, and join with it");
        }
    }
}
