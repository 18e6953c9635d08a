package dev.crossq.cli.host;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Asks the user for a secret. */
public interface Prompt {
    /** Empty if there is nobody to ask. */
    Optional<String> secret(String question);

    /** Asks on stderr, so that it works while stdout goes to a pipe. */
    static Prompt of(Host host) {
        boolean attended = host.inDevice() == Host.Device.TERMINAL && host.errDevice() == Host.Device.TERMINAL;
        return question -> attended ? Optional.of(OnTerminal.askOnStderr(question)) : Optional.empty();
    }

    /** Apart, so that JLine loads only when it is needed. */
    final class OnTerminal {
        private OnTerminal() {}

        public static String ask(Terminal terminal, String question) {
            try {
                return LineReaderBuilder.builder()
                        .terminal(terminal)
                        .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                        .build()
                        .readLine(Display.escape(question).replace("%", "%%"), '\0');
            } catch (UserInterruptException | EndOfFileException e) {
                throw Failures.cancelled();
            }
        }

        private static String askOnStderr(String question) {
            try (Terminal terminal = TerminalBuilder.builder()
                    .systemOutput(TerminalBuilder.SystemOutput.SysErr)
                    .encoding(StandardCharsets.UTF_8)
                    .build()) {
                return ask(terminal, question);
            } catch (IOException e) {
                throw Failures.reading("the terminal", e);
            }
        }
    }
}
