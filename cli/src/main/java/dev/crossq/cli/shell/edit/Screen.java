package dev.crossq.cli.shell.edit;

import dev.crossq.cli.host.Display;
import dev.crossq.cli.host.Interrupts;
import dev.crossq.cli.output.Style;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;
import org.jline.utils.InfoCmp;
import org.jline.utils.NonBlockingReader;

/** The terminal outside line editing: its size, plain output and single keys. */
public final class Screen {
    private static final int POLL_MILLIS = 50;
    private static final int DEFAULT_HEIGHT = 24;
    private static final char ESCAPE = '\u001b';

    /**
     * A key that was pressed.
     *
     * @param name its character, a name such as {@code PageUp}, or {@code Escape} if none came in time
     * @param isFollowed whether other text came with it, as in a paste
     */
    public record Key(String name, boolean isFollowed) {}

    private final Terminal terminal;
    private final Interrupts interrupts;
    private String draft = "";

    public Screen(Terminal terminal, Interrupts interrupts) {
        this.terminal = terminal;
        this.interrupts = interrupts;
    }

    public Terminal terminal() {
        return terminal;
    }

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

    /** Erases the lines just above the cursor, if the terminal can. */
    public void erase(int lines) {
        if (lines > 0 && terminal.puts(InfoCmp.Capability.parm_up_cursor, lines)) {
            terminal.puts(InfoCmp.Capability.clr_eos);
        }
    }

    /** Gives the next prompt text to start with. */
    public void setDraft(String text) {
        draft = text;
    }

    /** Lets a character begin the next entry. */
    public void passOn(Key key) {
        if (key.name().length() == 1 && !Display.isControl(key.name().charAt(0))) {
            draft = key.name();
        }
    }

    public String takeDraft() {
        String text = draft;
        draft = "";
        return text;
    }

    /** The key that will be read next, or a negative number if none comes in time. */
    public int peek(int millis) {
        try {
            return terminal.reader().peek(millis);
        } catch (IOException e) {
            return NonBlockingReader.EOF;
        }
    }

    /** Shows a question until a key answers it. */
    public Key askForKey(String question, Duration timeout) {
        return posing(() -> question, () -> readKey(timeout));
    }

    /** Reads a short text up to Enter. It is empty if the user gives up. */
    public String askForText(String question, Duration timeout) {
        StringBuilder text = new StringBuilder();
        Supplier<String> line = () -> Display.head(question + text, width() - 1);
        return posing(line, () -> {
            for (String key = readKey(timeout).name();
                    !key.equals("\r") && !key.equals("\n");
                    key = readKey(timeout).name()) {
                if (key.equals("Escape")) {
                    return "";
                } else if (key.equals("\b") || key.equals("\u007f")) {
                    text.setLength(Math.max(0, text.length() - 1));
                } else if (key.length() == 1 && !Display.isControl(key.charAt(0))) {
                    text.append(key);
                }
                replaceLine(line.get());
            }
            return text.toString();
        });
    }

    private <T> T posing(Supplier<String> question, Supplier<T> answer) {
        Attributes cooked = terminal.getAttributes();
        Runnable pose = () -> {
            terminal.enterRawMode();
            terminal.writer().print(question.get());
            terminal.flush();
        };
        // After Ctrl-Z, the system's shell hands the terminal back in its own mode.
        Terminal.SignalHandler resumed = terminal.handle(Terminal.Signal.CONT, signal -> pose.run());
        pose.run();
        try {
            return answer.get();
        } finally {
            terminal.handle(Terminal.Signal.CONT, resumed);
            replaceLine("");
            erase((AttributedString.fromAnsi(question.get()).columnLength() - 1) / width());
            terminal.setAttributes(cooked);
        }
    }

    private void replaceLine(String text) {
        terminal.writer().print("\r" + " ".repeat(width() - 1) + "\r" + text);
        terminal.flush();
    }

    private Key readKey(Duration timeout) {
        try {
            long start = System.nanoTime();
            int key = NonBlockingReader.READ_EXPIRED;
            while (key == NonBlockingReader.READ_EXPIRED
                    && System.nanoTime() - start < timeout.toNanos()
                    && !interrupts.isInterrupted()) {
                key = terminal.reader().read(POLL_MILLIS);
            }
            if (key < 0 || key == ESCAPE) {
                return new Key(key < 0 ? "Escape" : escapeSequence(), false);
            }
            int next = peek(1);
            return new Key(Character.toString(key), next > ' ' && next != key);
        } catch (IOException e) {
            return new Key("Escape", false);
        }
    }

    private String escapeSequence() throws IOException {
        StringBuilder sequence = new StringBuilder();
        while (!sequence.toString().matches("[\\[O].*[@-~]") && peek(5) >= 0) {
            sequence.append((char) terminal.reader().read());
        }
        return switch (sequence.isEmpty() ? "" : sequence.substring(1)) {
            case "A" -> "Up";
            case "B" -> "Down";
            case "C" -> "Right";
            case "D" -> "Left";
            case "5~" -> "PageUp";
            case "6~" -> "PageDown";
            case "H", "1~", "7~" -> "Home";
            case "F", "4~", "8~" -> "End";
            default -> "Escape";
        };
    }
}
