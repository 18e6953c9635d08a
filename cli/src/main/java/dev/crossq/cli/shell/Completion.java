package dev.crossq.cli.shell;

import dev.crossq.cli.command.BackslashCommand;
import dev.crossq.cli.command.Help;
import dev.crossq.cli.command.SavedQueries;
import dev.crossq.cli.command.ShellOptions;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.shell.complete.StatementCompleter;
import dev.crossq.cli.shell.edit.Screen;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.builtins.Completers;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Joins completion to JLine: finds the word at the cursor, and completes a command's argument or a statement. */
final class Completion implements Completer, Parser {
    private static final Pattern COMMAND = Pattern.compile("(?is)\\s*(\\\\\\S*|help(?=\\s))(\\s+)?(.*)");
    /** Tab waits for the network this long whatever happens, which nobody notices, and after that only until a key is pressed. */
    private static final Duration GRACE = Duration.ofMillis(100);

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

    private final ShellSession shell;
    private final Screen screen;

    Completion(ShellSession shell, Screen screen) {
        this.shell = shell;
        this.screen = screen;
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context != ParseContext.COMPLETE) {
            return new Line(line, cursor, "");
        }
        int from = statementStart(line.substring(0, cursor));
        String word = from < 0
                ? line.substring(line.lastIndexOf(' ', cursor - 1) + 1, cursor)
                : StatementCompleter.wordAt(
                        line.substring(from), cursor - from, shell.settings().language());
        return new Line(line, cursor, word);
    }

    @Override
    public boolean isEscapeChar(char c) {
        return false;
    }

    /** Where the statement under the cursor begins, or -1 in any other argument of a command. */
    private static int statementStart(String typed) {
        Matcher command = COMMAND.matcher(typed);
        if (!command.matches()) {
            return 0;
        }
        return command.group(2) != null
                        && BackslashCommand.named(command.group(1))
                                .filter(Set.of(BackslashCommand.EXPLAIN, BackslashCommand.TAIL)::contains)
                                .isPresent()
                ? command.start(3)
                : -1;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        long start = System.nanoTime();
        StatementCompleter statements = new StatementCompleter(shell.lookups(), () -> {
            long waited = System.nanoTime() - start;
            return waited > LONGEST_WAIT.toNanos() || (waited > GRACE.toNanos() && screen.peek(1) >= 0);
        });
        String typed = line.line().substring(0, line.cursor());
        int from = statementStart(typed);
        Matcher command = COMMAND.matcher(typed);
        if (from >= 0) {
            candidates.addAll(statements.complete(
                    line.line().substring(from),
                    line.cursor() - from,
                    shell.settings().language()));
        } else if (command.matches() && command.group(2) == null) {
            Arrays.stream(BackslashCommand.values()).forEach(each -> candidates.add(new Candidate(each.longName())));
        } else if (command.group(3).equals(line.word())) {
            BackslashCommand.named(command.group(1)).ifPresent(named -> {
                switch (named) {
                    case DESCRIBE, INDICES, SOURCE -> candidates.addAll(statements.sources(line.word()));
                    case INCLUDE, OUTPUT -> new Completers.FileNameCompleter().complete(reader, line, candidates);
                    default -> arguments(named).forEach(word -> candidates.add(new Candidate(word)));
                }
            });
        }
    }

    private Stream<String> arguments(BackslashCommand command) {
        return switch (command) {
            case CONNECT -> shell.settings().profileNames().stream();
            case FORMAT -> Flag.FORMAT.choices().stream();
            case SET, UNSET -> ShellOptions.settable().stream();
            case RUN, SAVE, DELETE -> new SavedQueries(shell.context().host()).names().stream();
            case SINCE, UNTIL -> Stream.of("15m", "1h", "24h", "7d", "today", "yesterday", "off");
            case HELP -> Help.topics().stream();
            default -> Stream.empty();
        };
    }

    /** A line whose one word is the text to replace, with nothing to quote or unquote. */
    private record Line(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }

        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }
    }
}
