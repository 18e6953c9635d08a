package dev.crossq.cli.shell;

import static dev.crossq.cli.shell.Split.unquoted;

import dev.crossq.cli.host.Display;
import dev.crossq.cli.output.Format;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Settings;
import dev.crossq.cli.settings.Value;
import dev.crossq.cli.shell.edit.Screen;
import dev.crossq.engine.QueryException;
import java.util.List;

/** The backslash commands that show or change the connection, options and parameters. */
final class SettingCommands {
    private final ShellSession shell;
    private final Screen screen;

    SettingCommands(ShellSession shell, Screen screen) {
        this.shell = shell;
        this.screen = screen;
    }

    void connect(String target) {
        if (!target.isEmpty()) {
            shell.connect(settings().connectedTo(Value.of(unquoted(target), "\\connect")), false);
        }
        note("using " + shell.endpoint()
                + settings()
                        .profileName()
                        .map(name -> " (profile " + name + ")")
                        .orElse(""));
        if (target.isEmpty() && !settings().profileNames().isEmpty()) {
            note("profiles: " + String.join(", ", settings().profileNames()));
        }
    }

    void setFormat(String name) {
        if (!name.isEmpty()) {
            shell.change(settings().with(Flag.FORMAT, Value.of(name, "\\format")));
        }
        note("the format is " + settings().format().label());
    }

    void setExpanded(String state) {
        setFormat(switched(state, settings().format() == Format.VERTICAL, "\\expanded") ? "vertical" : "table");
    }

    void setTiming(String state) {
        shell.setTiming(switched(state, shell.isTiming(), "\\timing"));
        note("timing is " + (shell.isTiming() ? "on" : "off"));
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
        note(
                file.isEmpty()
                        ? "results go to the screen"
                        : "the next result goes to " + file + " as "
                                + ShellSession.forFile(settings()).format().label());
    }

    void set(Split option) {
        if (option.first().isEmpty()) {
            screen.print(ShellOptions.all().stream()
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
                    .forEach((name, value) -> screen.print(List.of(Display.escape("$" + name + " = " + value))));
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
