package dev.crossq.cli.shell.edit;

import dev.crossq.grammar.Language;
import dev.crossq.grammar.Lexing;
import dev.crossq.grammar.Parser;
import dev.crossq.grammar.StatementSplitter;
import dev.crossq.grammar.SyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What was typed or pasted at the prompt, cut into commands and statements. A statement ends at a {@code ;}, or where a
 * line starts another after it is whole.
 */
public final class Entry {
    private static final Pattern COMMAND =
            Pattern.compile("(?i)\\s*(\\\\.*|(help(\\s+[\\w\\\\?]+)?|exit|quit|q)\\s*;?\\s*)");
    private static final Pattern STARTS_STATEMENT =
            Pattern.compile("(?i)\\s*((source|index)\\s*=|(search|select|with|show|describe|explain)\\b)");

    /** How far a statement has come. */
    public enum State {
        WHOLE,
        OPEN_QUOTE,
        UNFINISHED
    }

    private final @Nullable Language language;
    private final List<String> parts = new ArrayList<>();
    private String rest = "";

    public Entry(String text, @Nullable Language language) {
        this.language = language;
        StringBuilder piece = new StringBuilder();
        for (String line : text.lines().toList()) {
            boolean command = isCommand(line);
            if ((command || STARTS_STATEMENT.matcher(line).lookingAt()) && mayEnd(piece.toString(), command)) {
                cut(piece.toString());
                piece.setLength(0);
                if (command) {
                    parts.add(line.strip());
                    rest = "";
                    continue;
                }
            }
            piece.append(line).append('\n');
        }
        cut(piece.toString());
    }

    public static boolean isCommand(String part) {
        return COMMAND.matcher(part).matches();
    }

    public List<String> parts() {
        return parts;
    }

    /** The last statement if no semicolon ends it, and otherwise nothing. */
    public String rest() {
        return rest;
    }

    public State state() {
        return stateOf(rest);
    }

    private boolean mayEnd(String piece, boolean beforeCommand) {
        StatementSplitter splitter = new StatementSplitter(language);
        splitter.feed(piece);
        State state = stateOf(splitter.finish().orElse(""));
        return state == State.WHOLE || (beforeCommand && state != State.OPEN_QUOTE);
    }

    private void cut(String piece) {
        StatementSplitter splitter = new StatementSplitter(language);
        parts.addAll(splitter.feed(piece));
        rest = splitter.finish().orElse("");
        if (!rest.isEmpty()) {
            parts.add(rest);
        }
    }

    /** A statement that is wrong before its end counts as whole: more typing would not mend it. */
    private State stateOf(String statement) {
        if (statement.isEmpty() || statement.length() > Parser.MAX_LENGTH) {
            return State.WHOLE;
        }
        Words words = new Words(statement, language);
        if (words.is(words.last(), Lexing.Kind.UNCLOSED)) {
            return State.OPEN_QUOTE;
        }
        if (IntStream.range(0, words.size()).map(words::depthChange).sum() > 0
                || words.is(words.last(), "|", ",")
                || lacksFrom(words)) {
            return State.UNFINISHED;
        }
        try {
            Parser.statement(statement, language);
            return State.WHOLE;
        } catch (SyntaxException e) {
            return e.span().start() > words.start(Math.max(0, words.last())) ? State.UNFINISHED : State.WHOLE;
        }
    }

    /** {@code SELECT 1} is whole, but {@code SELECT host} has yet to say where from. */
    private static boolean lacksFrom(Words words) {
        return words.is(0, "select")
                && IntStream.range(0, words.size()).noneMatch(i -> words.is(i, "from"))
                && IntStream.range(0, words.size())
                        .anyMatch(i -> (words.isName(i)
                                        && !words.is(i + 1, "(")
                                        && words.is(i - 1, "select", "distinct", ",", "("))
                                || (words.is(i, "*") && words.is(i - 1, "select", "(")));
    }
}
