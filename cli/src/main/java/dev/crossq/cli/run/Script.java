package dev.crossq.cli.run;

import dev.crossq.cli.host.Failures;
import dev.crossq.cli.host.StatementText;
import dev.crossq.grammar.Language;
import dev.crossq.grammar.Parser;
import dev.crossq.grammar.StatementSplitter;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The statements in one text, each given as soon as its {@code ;} has been read, and with its place. A line that starts
 * with a backslash is a command, and ends the statement before it.
 */
public final class Script implements AutoCloseable {
    private final Reader reader;
    private final @Nullable String name;
    private final StatementSplitter splitter;
    private int line = 1;
    private int column = 1;
    private boolean afterReturn;
    private boolean ended;
    private @Nullable StatementText command;

    private Script(Reader reader, @Nullable String name, @Nullable Language language) {
        this.reader = reader;
        this.name = name;
        this.splitter = new StatementSplitter(language);
    }

    public static Script ofText(String text, @Nullable Language language) {
        return new Script(new StringReader(text), null, language);
    }

    public static Script ofFile(Path file, @Nullable Language language) {
        try {
            return new Script(Files.newBufferedReader(file), file.toString(), language);
        } catch (IOException e) {
            throw Failures.reading(file, e);
        }
    }

    public static Script ofStdin(InputStream in, @Nullable Language language) {
        return new Script(
                new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8.newDecoder())), null, language);
    }

    public static boolean isCommand(StatementText source) {
        return source.text().startsWith("\\");
    }

    /** Null at the end. */
    public @Nullable StatementText next() {
        StatementText statement = command == null ? nextStatement() : null;
        if (statement != null) {
            return statement;
        }
        StatementText waiting = command;
        command = null;
        return waiting;
    }

    /** The rest of the line whose backslash has just been read. */
    private StatementText readCommand() {
        StatementText place = new StatementText("", name, line, column - 1);
        StringBuilder text = new StringBuilder("\\");
        int c = read();
        for (; c >= 0 && c != '\n'; c = read()) {
            if (text.length() <= Parser.MAX_LENGTH) {
                text.append((char) c);
            }
        }
        ended = c < 0;
        return new StatementText(text.toString().strip(), name, place.line(), place.column());
    }

    private @Nullable StatementText nextStatement() {
        StatementText passed = new StatementText("", name, line, column);
        StringBuilder text = new StringBuilder();
        Optional<String> statement = Optional.empty();
        boolean lineIsBlank = true;
        while (statement.isEmpty() && !ended && command == null) {
            int c = read();
            ended = c < 0;
            if (c == '\\' && lineIsBlank && splitter.isInCode()) {
                command = readCommand();
            }
            if (ended || command != null) {
                statement = splitter.finish();
            } else {
                lineIsBlank = c == '\n' || (lineIsBlank && Character.isWhitespace(c));
                if (text.length() < 2 * Parser.MAX_LENGTH) {
                    text.append((char) c);
                }
                statement = splitter.feed(String.valueOf((char) c)).stream().findFirst();
            }
        }
        if (statement.isEmpty()) {
            return null;
        }
        // The statement is the end of what was read, but for its semicolon and the space before that.
        int end = text.substring(0, text.length() - (ended || command != null ? 0 : 1))
                .stripTrailing()
                .length();
        String before = statement.get().length() > Parser.MAX_LENGTH
                ? ""
                : text.substring(0, Math.max(0, end - statement.get().length()));
        int lineStart = before.lastIndexOf('\n') + 1;
        return new StatementText(
                statement.get(),
                name,
                passed.line() + (int) before.chars().filter(c -> c == '\n').count(),
                before.length() - lineStart + (lineStart == 0 ? passed.column() : 1));
    }

    /** Drops a byte order mark and gives every line ending as a line feed, without looking ahead. */
    private int read() {
        try {
            int c = reader.read();
            if ((c == '\n' && afterReturn) || (c == '\uFEFF' && column == 1)) {
                c = reader.read();
            }
            afterReturn = c == '\r';
            if (c == '\r' || c == '\n') {
                line++;
                column = 1;
                return '\n';
            }
            column++;
            return c;
        } catch (IOException e) {
            throw Failures.reading(Objects.requireNonNullElse(name, "stdin"), e);
        }
    }

    @Override
    public void close() {
        try {
            if (name != null) {
                reader.close();
            }
        } catch (IOException e) {
            throw Failures.reading(String.valueOf(name), e);
        }
    }
}
