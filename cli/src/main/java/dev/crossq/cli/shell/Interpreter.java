package dev.crossq.cli.shell;

import static dev.crossq.cli.shell.Split.unquoted;

import dev.crossq.cli.host.Context;
import dev.crossq.cli.host.Display;
import dev.crossq.cli.host.ExitStatus;
import dev.crossq.cli.host.Failures;
import dev.crossq.cli.host.Host;
import dev.crossq.cli.host.Source;
import dev.crossq.cli.run.Script;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Settings;
import dev.crossq.cli.settings.Value;
import dev.crossq.cli.shell.edit.Entry;
import dev.crossq.cli.shell.edit.Screen;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.type.ValueText;
import dev.crossq.grammar.Suggestions;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jline.utils.InfoCmp;

/** Carries out one statement or backslash command at a time. */
final class Interpreter {
    private static final Duration WATCH_INTERVAL = Duration.ofSeconds(2);

    private final ShellSession shell;
    private final Screen screen;
    private final Context context;
    private final SavedQueries saved;
    private final SettingCommands settingCommands;
    private String last = "";
    private String lastAnswered = "";
    private String draft = "";
    private boolean leaving;

    Interpreter(ShellSession shell, Screen screen) {
        this.shell = shell;
        this.screen = screen;
        this.context = shell.context();
        this.saved = new SavedQueries(context.host());
        this.settingCommands = new SettingCommands(shell, screen);
    }

    boolean isLeaving() {
        return leaving;
    }

    /** The last statement that was not refused. */
    String lastAnswered() {
        return lastAnswered;
    }

    /** Text for the next prompt to start with. */
    String takeDraft() {
        String text = draft;
        draft = "";
        return text;
    }

    /** Whether all went well. */
    boolean run(String part) {
        try {
            return Entry.isCommand(part)
                    ? command(Split.of(part.replaceFirst(";\\s*$", "")))
                    : statement(Source.of(part), settings());
        } catch (RuntimeException e) {
            context.messages().error(Failures.of(e), null);
            return false;
        }
    }

    private Settings settings() {
        return shell.settings();
    }

    private boolean statement(Source source, Settings under) {
        return remember(source, shell.run(source, under)).isAnswer();
    }

    private ExitStatus remember(Source source, ExitStatus status) {
        last = source.text();
        if (status != ExitStatus.INVALID) {
            lastAnswered = last;
        }
        return status;
    }

    private boolean command(Split line) {
        BackslashCommand command = BackslashCommand.named(line.first())
                .orElseThrow(() -> QueryException.invalid(
                        null,
                        "unknown command " + line.first(),
                        Objects.requireNonNullElse(
                                Suggestions.didYouMean(
                                        line.first(),
                                        Arrays.stream(BackslashCommand.values())
                                                .map(BackslashCommand::longName)
                                                .toList()),
                                "\\? lists the commands")));
        String argument = line.rest();
        if (argument.isEmpty() && command.needsArgument()) {
            throw QueryException.invalid("usage: " + command.usage());
        }
        switch (command) {
            case HELP ->
                screen.print(Help.on(argument, screen.width(), context.host().paintFor(Host.Device.TERMINAL)));
            case CONNECT -> settingCommands.connect(argument);
            case CLUSTERS -> shell.list("show clusters");
            case INDICES -> listIndices(argument);
            case DESCRIBE -> describe(argument);
            case FORMAT -> settingCommands.setFormat(argument);
            case EXPANDED -> settingCommands.setExpanded(argument);
            case OUTPUT -> settingCommands.setOutput(unquoted(argument));
            case TIMING -> settingCommands.setTiming(argument);
            case EXPLAIN ->
                shell.show(
                        Source.of(queryOrLast(argument)),
                        settings().with(Flag.EXPLAIN, Value.of("true", command.longName())),
                        true);
            case WATCH -> watch(argument);
            case SET -> settingCommands.set(Split.of(argument));
            case PARAM -> settingCommands.bind(Split.of(argument));
            case UNSET -> settingCommands.unset(argument);
            case EDIT -> draft = ExternalEditor.edit(last, context.host());
            case INCLUDE -> {
                return include(context.host().path(unquoted(argument)), UnaryOperator.identity());
            }
            case SAVE -> save(Split.of(argument));
            case RUN -> {
                return runSaved(Split.of(argument));
            }
            case DELETE -> {
                saved.delete(argument);
                note("deleted " + argument);
            }
            case QUIT -> leaving = true;
        }
        return !leaving;
    }

    private void describe(String index) {
        if (index.isEmpty()) {
            listIndices("");
        } else {
            shell.list("describe " + index + " | fields TABLE_NAME, COLUMN_NAME, MAPPED_AS");
        }
    }

    private void listIndices(String pattern) {
        String like = unquoted(pattern).replace('*', '%');
        shell.list("show tables like '" + (like.isEmpty() || like.endsWith(":") ? like + "%" : like).replace("'", "''")
                + "' | fields TABLE_NAME, TABLE_TYPE");
    }

    private void watch(String argument) {
        boolean timed = !argument.isEmpty() && Character.isDigit(argument.charAt(0));
        Duration interval =
                timed ? Value.of(Split.of(argument).first(), "\\watch").asPositiveDuration() : WATCH_INTERVAL;
        Source source = Source.of(queryOrLast(timed ? Split.of(argument).rest() : argument));
        ExitStatus status;
        do {
            screen.terminal().puts(InfoCmp.Capability.clear_screen);
            screen.terminal().flush();
            String now = ValueText.plain(settings().zone()).text(Instant.now().truncatedTo(ChronoUnit.SECONDS));
            note(Display.shorten(
                    now + ", every " + Display.duration(interval) + " until Ctrl-C: "
                            + source.text().replaceAll("\\s+", " "),
                    screen.width()));
            status = remember(source, shell.show(source, settings().without(Flag.OUTPUT), false));
        } while (status != ExitStatus.INVALID && context.interrupts().sleep(interval));
    }

    private boolean include(Path file, UnaryOperator<Settings> adjust) {
        try (Script script = Script.ofFile(file, settings().language())) {
            for (Source source = script.next(); source != null; source = script.next()) {
                if (!statement(source, adjust.apply(settings()))) {
                    return false;
                }
            }
            return true;
        }
    }

    private void save(Split named) {
        note((saved.save(named.first(), queryOrLast(named.rest())) ? "replaced " : "saved ") + named.first());
    }

    private void listSaved() {
        List<String> names = saved.names();
        if (names.isEmpty()) {
            note("no query is saved; \\ns NAME saves the last one");
        }
        int width = names.stream().mapToInt(Display::width).max().orElse(0) + 2;
        screen.print(names.stream()
                .map(name -> Display.padRight(name, width) + saved.text(name).replaceAll("\\s+", " "))
                .map(line -> Display.shorten(Display.escape(line), screen.width()))
                .toList());
    }

    private boolean runSaved(Split call) {
        if (call.first().isEmpty()) {
            listSaved();
            return true;
        }
        List<Map.Entry<String, Value>> pairs = Pattern.compile("(?:'[^']*+'|\"[^\"]*+\"|\\S)++")
                .matcher(call.rest())
                .results()
                .map(pair -> Value.of(pair.group(), "\\run").asPair())
                .toList();
        return include(saved.existing(call.first()), base -> {
            Settings settings = base;
            for (Map.Entry<String, Value> pair : pairs) {
                settings = SettingCommands.bound(
                        settings, pair.getKey(), pair.getValue().text());
            }
            return settings;
        });
    }

    private String queryOrLast(String query) {
        if (query.isEmpty() && last.isEmpty()) {
            throw QueryException.invalid("no query has been run yet");
        }
        return query.isEmpty() ? last : query;
    }

    private void note(String text) {
        context.messages().note(text);
    }
}
