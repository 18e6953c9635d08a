package dev.crossq.cli.command;

import static dev.crossq.cli.command.Split.unquoted;

import dev.crossq.cli.host.Display;
import dev.crossq.cli.output.Format;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Settings;
import dev.crossq.cli.settings.Value;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.TimeRange;
import dev.crossq.engine.type.ValueText;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;

/** The backslash commands that show or change the connection, options and parameters. */
final class SettingCommands {
    private final CommandSession shell;

    SettingCommands(CommandSession shell) {
        this.shell = shell;
    }

    void connect(String target) {
        if (!target.isEmpty()) {
            shell.connect(settings().connectedTo(Value.of(unquoted(target), "\\connect")), false);
        }
        answer(
                target,
                "using " + shell.connections().main().endpoint()
                        + settings()
                                .profileName()
                                .map(name -> " (profile " + name + ")")
                                .orElse(""));
        if (target.isEmpty() && !settings().profileNames().isEmpty()) {
            note("profiles: " + String.join(", ", settings().profileNames()));
        }
    }

    void setFormat(String name) {
        if (name.equalsIgnoreCase("auto")) {
            shell.change(settings().without(Flag.FORMAT));
        } else if (!name.isEmpty()) {
            shell.change(settings().with(Flag.FORMAT, Value.of(name, "\\format")));
        }
        answer(
                name,
                "the format is " + settings().format().label()
                        + (settings().get(Flag.FORMAT).isEmpty() ? ", and log for events" : ""));
    }

    void setExpanded(String state) {
        boolean storedIsVertical = settings().without(Flag.FORMAT).format() == Format.VERTICAL;
        setFormat(
                switched(state, settings().format() == Format.VERTICAL, "\\expanded")
                        ? "vertical"
                        : storedIsVertical ? "table" : "auto");
    }

    void setSource(String names) {
        setUnlessEmpty(Flag.SOURCE, names);
        String source = settings().sourceOptions().source();
        answer(names, source == null ? "there is no default source" : "queries that name no source read " + source);
    }

    /** Sets one end of the time range. */
    void setTime(Flag end, String time) {
        setUnlessEmpty(end, unquoted(time));
        TimeRange range = settings().timeRange();
        Function<Instant, String> text =
                instant -> ValueText.plain(settings().zone()).text(instant.truncatedTo(ChronoUnit.SECONDS));
        answer(
                time,
                range.start() == null && range.end() == null
                        ? "there is no time range"
                        : "reading events" + (range.start() == null ? "" : " from " + text.apply(range.start()))
                                + (range.end() == null ? "" : " up to " + text.apply(range.end())) + " "
                                + settings().zone().getId().replaceFirst("^Z$", "UTC"));
    }

    private void setUnlessEmpty(Flag flag, String value) {
        if (!value.isEmpty()) {
            shell.change(settings().with(flag, Value.of(value, "\\" + flag.key())));
        }
    }

    /** A command with no argument asks a question, which even a script wants answered. */
    private void answer(String argument, String text) {
        if (argument.isEmpty()) {
            note(text);
        } else {
            shell.confirm(text);
        }
    }

    void setTiming(String state) {
        shell.setTiming(switched(state, shell.isTiming(), "\\timing"));
        shell.confirm("timing is " + (shell.isTiming() ? "on" : "off"));
    }

    /** With no state given, the opposite of the present one. */
    private static boolean switched(String state, boolean present, String command) {
        return state.isEmpty() ? !present : Value.of(state, command).asBoolean();
    }

    void setOutput(String file) {
        shell.change(
                file.isEmpty()
                        ? settings().without(Flag.OUTPUT)
                        : settings().with(Flag.OUTPUT, Value.of(file, "\\output")));
        shell.confirm(
                file.isEmpty()
                        ? "results go to the screen"
                        : "the next result goes to " + file + " as "
                                + CommandSession.forFile(settings()).format().label());
    }

    void set(Split option) {
        if (option.first().isEmpty()) {
            shell.print(ShellOptions.all().stream()
                    .map(flag -> Display.padRight(flag.key(), 15)
                            + settings()
                                    .get(flag)
                                    .map(value -> Display.escape(value.text()))
                                    .orElse("(default)"))
                    .toList());
        } else if (option.first().startsWith("$")) {
            bind(option);
        } else {
            Flag flag = ShellOptions.named(option.first());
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
        if (ShellOptions.belongsToSession(flag)) {
            shell.connect(next, true);
        } else {
            shell.change(next);
        }
    }

    void bind(Split parameter) {
        if (parameter.first().isEmpty()) {
            settings()
                    .statementOptions()
                    .parameters()
                    .forEach((name, value) -> shell.print(List.of(Display.escape("$" + name + " = " + value))));
        } else if (parameter.rest().isEmpty()) {
            throw QueryException.invalid("usage: " + BackslashCommand.PARAM.usage());
        } else {
            shell.change(bound(settings(), parameter.first(), parameter.rest()));
        }
    }

    static Settings bound(Settings settings, String name, String value) {
        return settings.with(Flag.PARAM, Value.of(unquoted(value), "\\param").named(name));
    }

    void unset(String name) {
        String bare = name.replaceFirst("^\\$", "");
        boolean bound = settings().statementOptions().parameters().containsKey(bare);
        if (bound && !ShellOptions.settable().contains(name)) {
            shell.change(settings().withoutParameter(bare));
        } else if (name.startsWith("$")) {
            throw QueryException.invalid(null, "no parameter " + name + " is bound", "\\param lists them");
        } else {
            Flag flag = ShellOptions.named(name);
            apply(flag, settings().without(flag));
        }
    }

    private Settings settings() {
        return shell.settings();
    }

    private void note(String text) {
        shell.context().messages().note(text);
    }
}
