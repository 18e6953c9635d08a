package dev.crossq.cli.shell.edit;

import dev.crossq.cli.host.Interrupts;
import dev.crossq.cli.output.Style;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.utils.NonBlockingReader;

/** The terminal outside line editing: its size, plain output and single keys. */
public record Screen(Terminal terminal, Interrupts interrupts) {
    private static final int POLL_MILLIS = 50;
    private static final int DEFAULT_HEIGHT = 24;

    public int width() {
        return terminal.getWidth() > 0 ? terminal.getWidth() : Style.DEFAULT_WIDTH;
    }

    public int height() {
        return terminal.getHeight() > 0 ? terminal.getHeight() : DEFAULT_HEIGHT;
    }

    public void print(List<String> lines) {
        lines.forEach(terminal.writer()::println);
        terminal.flush();
    }

    /** The key that will be read next, or a negative number if none comes in time. */
    public int peek(int millis) {
        try {
            return terminal.reader().peek(millis);
        } catch (IOException e) {
            return NonBlockingReader.EOF;
        }
    }

    /** Shows a question until a key answers it. Gives a negative number if none does in time. */
    public int ask(String question, Duration patience) {
        Attributes cooked = terminal.getAttributes();
        Runnable pose = () -> {
            terminal.enterRawMode();
            terminal.writer().print(question);
            terminal.flush();
        };
        // After Ctrl-Z, the system's shell hands the terminal back in its own mode.
        Terminal.SignalHandler resumed = terminal.handle(Terminal.Signal.CONT, signal -> pose.run());
        pose.run();
        try {
            long start = System.nanoTime();
            int key = NonBlockingReader.READ_EXPIRED;
            while (key == NonBlockingReader.READ_EXPIRED
                    && System.nanoTime() - start < patience.toNanos()
                    && !interrupts.isInterrupted()) {
                key = terminal.reader().read(POLL_MILLIS);
            }
            return key == '\u001b' ? escapeSequence() : key;
        } catch (IOException e) {
            return NonBlockingReader.EOF;
        } finally {
            terminal.handle(Terminal.Signal.CONT, resumed);
            terminal.writer().print("\r" + " ".repeat(width() - 1) + "\r");
            terminal.flush();
            terminal.setAttributes(cooked);
        }
    }

    /** Down and Page Down count as a space. */
    private int escapeSequence() throws IOException {
        StringBuilder sequence = new StringBuilder();
        while (peek(5) >= 0) {
            sequence.append((char) terminal.reader().read());
        }
        return sequence.toString().matches(".(B|6~).*") ? ' ' : '\u001b';
    }
}
