package dev.crossq.grammar;

import dev.crossq.grammar.token.CommentStyles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a script into statements as its text arrives, at each {@code ;} outside quotes and comments. It looks at each
 * character once, which the lexer could not do across pieces of text. Pieces with only comments in them are skipped.
 */
public final class StatementSplitter {
    private enum State {
        CODE,
        QUOTED,
        ESCAPED,
        RAW,
        LINE_COMMENT,
        BLOCK_COMMENT
    }

    private static final char NONE = 0;

    private final @Nullable Language language;
    private final StringBuilder text = new StringBuilder();
    private final StringBuilder word = new StringBuilder();
    private CommentStyles styles;
    private State state = State.CODE;
    private char quote;
    private boolean inPath;

    /** How many double quotes have come in a row, not counting those that opened a raw string. */
    private int quotes;
    /** The last three characters, where they could still begin or end a comment. */
    private char last;

    private char beforeLast;
    private char beforeDashes;
    /** How many characters are neither space nor comment. */
    private long content;

    public StatementSplitter() {
        this(null);
    }

    /** Without a language, each statement's first word tells which comments it can have. */
    public StatementSplitter(@Nullable Language language) {
        this.language = language;
        this.styles = new CommentStyles(language);
    }

    /** Takes more text, and returns the statements that it completes, without their semicolons. */
    public List<String> feed(CharSequence more) {
        List<String> statements = new ArrayList<>();
        for (int i = 0; i < more.length(); i++) {
            char c = more.charAt(i);
            if (c == ';' && state == State.CODE && !followsCommentDashes(c) && !followsCommentHash(c)) {
                finish().ifPresent(statements::add);
            } else {
                step(c);
                // One character past the limit is enough for the parser to refuse the statement.
                if (text.length() <= Parser.MAX_LENGTH && !(text.isEmpty() && isSpace(c))) {
                    text.append(c);
                }
            }
        }
        return statements;
    }

    /** Whether the text so far ends outside quotes and comments. */
    public boolean isInCode() {
        return state == State.CODE;
    }

    /** Returns the statement that no semicolon ended, if there is one, and starts afresh. */
    public Optional<String> finish() {
        String statement = text.length() > Parser.MAX_LENGTH
                ? text.toString()
                : text.toString().stripTrailing();
        // An unclosed comment counts, so that the parser reports it.
        Optional<String> rest =
                content > (state == State.CODE && followsCommentHash(NONE) ? 1 : 0) || state == State.BLOCK_COMMENT
                        ? Optional.of(statement)
                        : Optional.empty();
        text.setLength(0);
        word.setLength(0);
        styles = new CommentStyles(language);
        content = 0;
        inPath = false;
        state = State.CODE;
        enter(State.CODE);
        return rest;
    }

    private void step(char c) {
        quotes = c == '"' ? quotes + 1 : 0;
        switch (state) {
            case RAW -> enter(quotes == 3 ? State.CODE : State.RAW);
            case CODE -> stepInCode(c);
            case ESCAPED -> enter(State.QUOTED);
            case QUOTED -> enter(c == quote ? State.CODE : c == '\\' && quote != '`' ? State.ESCAPED : State.QUOTED);
            case LINE_COMMENT -> enter(c == '\n' || c == '\r' ? State.CODE : State.LINE_COMMENT);
            case BLOCK_COMMENT -> {
                if (last == '*' && c == '/') {
                    enter(State.CODE);
                } else {
                    last = c;
                }
            }
        }
    }

    private void stepInCode(char c) {
        if (!styles.isSettled()) {
            watchFirstWords(c);
        }
        inPath = !isSpace(c) && (inPath || (last == '/' && styles.beginsPath(beforeLast, c)));
        if (last == '/' && !inPath && (c == '*' || (c == '/' && styles.ppl()))) {
            content--;
            enter(c == '*' ? State.BLOCK_COMMENT : State.LINE_COMMENT);
        } else if (followsCommentDashes(c)) {
            content -= 2;
            enter(c == '\n' || c == '\r' ? State.CODE : State.LINE_COMMENT);
        } else if (followsCommentHash(c)) {
            content--;
            enter(c == '\n' || c == '\r' ? State.CODE : State.LINE_COMMENT);
        } else {
            content += isSpace(c) ? 0 : 1;
            beforeDashes = beforeLast;
            beforeLast = last;
            last = c;
            if (quotes == 3 && styles.rawStrings()) {
                quotes = 0;
                enter(State.RAW);
            } else if (c == '\'' || c == '`' || (c == '"' && (quotes < 3 || !styles.rawStrings()))) {
                quote = c;
                enter(State.QUOTED);
            }
        }
    }

    private boolean followsCommentDashes(char c) {
        return last == '-' && beforeLast == '-' && styles.sql() && CommentStyles.dashesComment(beforeDashes, c);
    }

    /** {@code #>} is an operator. */
    private boolean followsCommentHash(char c) {
        return last == '#' && styles.sql() && c != '>';
    }

    private void watchFirstWords(char c) {
        if (Character.isLetter(c) && word.length() < Parser.MAX_LENGTH) {
            word.append(c);
        } else if (!word.isEmpty()) {
            styles.see(word.toString());
            word.setLength(0);
        }
    }

    private void enter(State next) {
        // What ends a quote or a block comment is neither a space nor the start of a comment.
        last = state == State.QUOTED || state == State.BLOCK_COMMENT ? '"' : NONE;
        state = next;
        beforeLast = NONE;
        word.setLength(0);
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF';
    }
}
