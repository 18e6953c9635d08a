package dev.crossq.cli.shell;

import dev.crossq.cli.command.Interpreter;
import dev.crossq.cli.host.Context;
import dev.crossq.cli.host.Display;
import dev.crossq.cli.host.ExitStatus;
import dev.crossq.cli.host.Failures;
import dev.crossq.cli.host.Host;
import dev.crossq.cli.host.Paint;
import dev.crossq.cli.host.StatementText;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Invocation;
import dev.crossq.cli.settings.Settings;
import dev.crossq.cli.shell.edit.Entry;
import dev.crossq.cli.shell.edit.LineEditor;
import dev.crossq.cli.shell.edit.Screen;
import dev.crossq.engine.QueryException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Reads entries and runs them until the user leaves. */
public final class Shell {
    private Shell() {}

    public static ExitStatus run(Settings settings, Context context) {
        for (Flag flag : List.of(Flag.EXPECT_ROWS, Flag.ASSERT, Flag.WAIT, Flag.CURSOR, Flag.FOLLOW)) {
            if (settings.get(flag).isPresent()) {
                throw QueryException.invalid(flag.longName() + " needs a statement, from -q, --file or a pipe");
            }
        }
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .dumb(true)
                .encoding(StandardCharsets.UTF_8)
                .stdinEncoding(StandardCharsets.UTF_8)
                .stdoutEncoding(StandardCharsets.UTF_8)
                .build()) {
            terminal.handle(Terminal.Signal.INT, signal -> context.interrupts().interrupt());
            Screen screen = new Screen(terminal, context.interrupts());
            ShellSession shell = new ShellSession(settings, screen, context);
            context.interrupts().atEnd(shell::close);
            shell.connect(settings, false);
            context.messages()
                    .note(Invocation.VERSION + " on "
                            + shell.connections().main().endpoint() + ". Type PPL or SQL, or \\? for help.");
            converse(shell, screen, context);
            return ExitStatus.SUCCESS;
        } catch (IOException e) {
            throw QueryException.failed("cannot use the terminal: " + Failures.reason(e), e);
        }
    }

    private static void converse(ShellSession shell, Screen screen, Context context) {
        Completion completion = new Completion(shell, screen);
        LineEditor editor = new LineEditor(
                screen,
                completion,
                completion,
                () -> Optional.ofNullable(shell.settings().language()),
                context);
        Interpreter interpreter = new Interpreter(shell);
        while (!shell.isLeaving()) {
            Entry entry = editor.read(
                    prompt(shell.settings(), context.host().paintFor(Host.Device.TERMINAL)),
                    shell.lastAnswered(),
                    screen.takeDraft());
            if (entry == null) {
                return;
            }
            for (String part : entry.parts()) {
                if (!interpreter
                                .run(StatementText.of(part), Entry.isCommand(part), UnaryOperator.identity())
                                .isAnswer()
                        || shell.isLeaving()
                        || context.interrupts().isInterrupted()) {
                    break;
                }
            }
            if (context.interrupts().isInterrupted()) {
                context.messages().eraseLine();
            }
            context.interrupts().reset();
        }
    }

    /** The time range is always in sight, since it changes every answer. */
    private static String prompt(Settings settings, Paint paint) {
        String name = Display.escape(settings.profileName().orElse("crossq"));
        String range = Display.escape(settings.timeRangeText());
        return (paint.bold(name) + (range.isEmpty() ? "" : " " + paint.yellow("[" + range + "]")) + paint.bold(">")
                        + " ")
                .replace("%", "%%");
    }
}
