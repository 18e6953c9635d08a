package dev.crossq.cli.shell;

import dev.crossq.cli.host.Context;
import dev.crossq.cli.host.Display;
import dev.crossq.cli.host.ExitStatus;
import dev.crossq.cli.host.Failures;
import dev.crossq.cli.host.Host;
import dev.crossq.cli.host.Source;
import dev.crossq.cli.output.Format;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jline.utils.InfoCmp;

/** Carries out one statement or backslash command at a time. */
final class Interpreter {
    private static final Duration WATCH_INTERVAL = Duration.ofSeconds(2);

    private final Workspace workspace;
    private final Screen screen;
    private final Context context;
    private final SavedQueries saved;
    private String last = "";
    private String lastAnswered = "";
    private String draft = "";
    private boolean leaving;

    Interpreter(Workspace workspace, Screen screen) {
        this.workspace = workspace;
        this.screen = screen;
        this.context = workspace.context();
        this.saved = new SavedQueries(context.host());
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
        return workspace.settings();
    }

    private boolean statement(Source source, Settings under) {
        last = source.text();
        ExitStatus status = workspace.run(source, under);
        if (status != ExitStatus.INVALID) {
            lastAnswered = last;
        }
        return status.isAnswer();
    }

    /** A first word and the rest, after a space or an equals sign. */
    private record Split(String first, String rest) {
        static Split of(String text) {
            String[] parts = text.strip().split("\\s*[\\s=]\\s*", 2);
            return new Split(parts[0], parts.length > 1 ? parts[1] : "");
        }
    }

    private boolean command(Split line) {
        Command command = Command.named(line.first())
                .orElseThrow(() -> QueryException.invalid(
                        null,
                        "unknown command " + line.first(),
                        Objects.requireNonNullElse(
                                Suggestions.didYouMean(
                                        line.first(),
                                        Arrays.stream(Command.values())
                                                .map(Command::longName)
                                                .toList()),
                                "\\? lists the commands")));
        String argument = line.rest();
        if (argument.isEmpty() && command.needsArgument() && command != Command.DESCRIBE) {
            throw QueryException.invalid("usage: " + command.usage());
        }
        switch (command) {
            case HELP ->
                screen.print(Help.on(argument, screen.width(), context.host().paintFor(Host.Device.TERMINAL)));
            case CONNECT -> connect(argument);
            case CLUSTERS -> list("show clusters");
            case INDICES -> listIndices(argument);
            case DESCRIBE -> {
                if (argument.isEmpty()) {
                    listIndices("");
                } else {
                    list("describe " + argument + " | fields TABLE_NAME, COLUMN_NAME, MAPPED_AS");
                }
            }
            case FORMAT -> setFormat(argument);
            case EXPANDED -> setFormat(settings().format() == Format.VERTICAL ? "table" : "vertical");
            case OUTPUT -> setOutput(unquoted(argument));
            case TIMING -> {
                workspace.setTiming(
                        argument.isEmpty()
                                ? !workspace.isTiming()
                                : Value.of(argument, command.longName()).asBoolean());
                note("timing is " + (workspace.isTiming() ? "on" : "off"));
            }
            case EXPLAIN ->
                workspace.show(
                        Source.of(queryOrLast(argument)),
                        settings().with(Flag.EXPLAIN, Value.of("true", command.longName())),
                        true);
            case WATCH -> watch(argument);
            case SET -> set(Split.of(argument));
            case PARAM -> bind(Split.of(argument));
            case UNSET -> unset(argument);
            case EDIT -> draft = ExternalEditor.edit(last, context.host());
            case INCLUDE -> {
                return include(context.host().path(unquoted(argument)), UnaryOperator.identity());
            }
            case SAVE -> {
                Split named = Split.of(argument);
                note((saved.save(named.first(), queryOrLast(named.rest())) ? "replaced " : "saved ") + named.first());
            }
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

    private void connect(String target) {
        if (!target.isEmpty()) {
            workspace.connect(settings().connectedTo(Value.of(unquoted(target), "\\connect")), false);
        }
        note("using " + workspace.endpoint()
                + settings()
                        .profileName()
                        .map(name -> " (profile " + name + ")")
                        .orElse(""));
        if (target.isEmpty() && !settings().profileNames().isEmpty()) {
            note("profiles: " + String.join(", ", settings().profileNames()));
        }
    }

    private void listIndices(String pattern) {
        String like = unquoted(pattern).replace('*', '%');
        list("show tables like '" + (like.isEmpty() || like.endsWith(":") ? like + "%" : like).replace("'", "''")
                + "' | fields TABLE_NAME, TABLE_TYPE");
    }

    private void list(String statement) {
        Value origin = Value.of("ppl", "the shell");
        workspace.show(
                Source.of(statement),
                settings()
                        .without(Flag.OUTPUT)
                        .without(Flag.EXPLAIN)
                        .with(Flag.LANGUAGE, origin)
                        .with(Flag.FORMAT, Value.of("table", origin.origin())),
                true);
    }

    private void setFormat(String name) {
        if (!name.isEmpty()) {
            workspace.change(settings().with(Flag.FORMAT, Value.of(name, "\\format")));
        }
        note("the format is " + settings().format().label());
    }

    private void setOutput(String file) {
        workspace.change(
                file.isEmpty()
                        ? settings().without(Flag.OUTPUT)
                        : settings().with(Flag.OUTPUT, Value.of(file, "\\output")));
        note(
                file.isEmpty()
                        ? "results go to the screen"
                        : "the next result goes to " + file + " as "
                                + Workspace.forFile(settings()).format().label());
    }

    private void set(Split option) {
        if (option.first().isEmpty()) {
            screen.print(Options.all().stream()
                    .map(flag -> Display.padRight(flag.key(), 15)
                            + settings()
                                    .get(flag)
                                    .map(value -> Display.escape(value.text()))
                                    .orElse("(default)"))
                    .toList());
        } else if (option.first().startsWith("$")) {
            bind(option);
        } else {
            Flag flag = Options.named(option.first());
            if (option.rest().isEmpty() && !flag.isSwitch()) {
                note(flag.key() + " is " + settings().get(flag).map(Value::text).orElse("not set") + ". "
                        + flag.help());
            } else {
                apply(
                        flag,
                        settings()
                                .with(
                                        flag,
                                        Value.of(
                                                option.rest().isEmpty() ? "true" : unquoted(option.rest()),
                                                flag.key())));
            }
        }
    }

    private void apply(Flag flag, Settings next) {
        if (Options.belongsToSession(flag)) {
            workspace.connect(next, true);
        } else {
            workspace.change(next);
        }
    }

    private void bind(Split parameter) {
        if (parameter.first().isEmpty()) {
            settings()
                    .statementOptions()
                    .parameters()
                    .forEach((name, value) -> screen.print(List.of(Display.escape("$" + name + " = " + value))));
        } else if (parameter.rest().isEmpty()) {
            throw QueryException.invalid("usage: " + Command.PARAM.usage());
        } else {
            workspace.change(bound(settings(), parameter.first(), parameter.rest()));
        }
    }

    private static Settings bound(Settings settings, String name, String value) {
        return settings.with(Flag.PARAM, Value.of(unquoted(value), "\\param").named(name));
    }

    private void unset(String name) {
        String bare = name.replaceFirst("^\\$", "");
        Map<String, String> parameters =
                new LinkedHashMap<>(settings().statementOptions().parameters());
        if ((name.startsWith("$") || !Options.settable().contains(name)) && parameters.remove(bare) != null) {
            Settings rest = settings().without(Flag.PARAM);
            for (Map.Entry<String, String> other : parameters.entrySet()) {
                rest = rest.with(
                        Flag.PARAM, Value.of(other.getValue(), "\\param").named(other.getKey()));
            }
            workspace.change(rest);
        } else {
            apply(Options.named(name), settings().without(Options.named(name)));
        }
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
            status = workspace.show(source, settings().without(Flag.OUTPUT), false);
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

    private boolean runSaved(Split call) {
        if (call.first().isEmpty()) {
            int width = saved.names().stream().mapToInt(Display::width).max().orElse(0) + 2;
            screen.print(saved.names().stream()
                    .map(name -> Display.shorten(
                            Display.escape(Display.padRight(name, width)
                                    + saved.text(name).replaceAll("\\s+", " ")),
                            screen.width()))
                    .toList());
            if (saved.names().isEmpty()) {
                note("no query is saved; \\ns NAME saves the last one");
            }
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
                settings = bound(settings, pair.getKey(), pair.getValue().text());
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

    private static String unquoted(String text) {
        return text.matches("(?s)'.*'|\".*\"") ? text.substring(1, text.length() - 1) : text;
    }

    private void note(String text) {
        context.messages().note(text);
    }
}
