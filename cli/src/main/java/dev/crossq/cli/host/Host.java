package dev.crossq.cli.host;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The variables and standard streams of one run. */
public record Host(
        Map<String, String> environment,
        InputStream in,
        OutputStream out,
        PrintStream err,
        Device inDevice,
        Device outDevice,
        Device errDevice) {
    /** What is at the other end of a stream. */
    public enum Device {
        TERMINAL,
        PIPE,
        FILE;

        private static final int TYPE_BITS = 0xF000;
        private static final int FIFO = 0x1000;
        private static final int CHARACTER_DEVICE = 0x2000;
        private static final int SOCKET = 0xC000;

        /** Asks the file system, since the JDK cannot tell one stream from another and JLine is slow to load. */
        @SuppressWarnings("SystemConsoleNull")
        public static Device at(Path path) {
            try {
                return switch ((int) Files.getAttribute(path, "unix:mode") & TYPE_BITS) {
                    case FIFO, SOCKET -> PIPE;
                    case CHARACTER_DEVICE -> isSink(path) ? FILE : TERMINAL;
                    default -> FILE;
                };
            } catch (UnsupportedOperationException notUnix) {
                return System.console() == null ? PIPE : TERMINAL;
            } catch (IOException closed) {
                return FILE;
            }
        }

        private static boolean isSink(Path device) throws IOException {
            for (Path sink : List.of(Path.of("/dev/null"), Path.of("/dev/zero"), Path.of("/dev/full"))) {
                if (Files.exists(sink) && Files.isSameFile(device, sink)) {
                    return true;
                }
            }
            return false;
        }
    }

    /** This process. Stdout is a channel, so that closing it frees a writer whose reader has stalled. */
    public static Host ofProcess() {
        return new Host(
                System.getenv(),
                System.in,
                Channels.newOutputStream(new FileOutputStream(FileDescriptor.out).getChannel()),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8),
                Device.at(Path.of("/dev/fd/0")),
                Device.at(Path.of("/dev/fd/1")),
                Device.at(Path.of("/dev/fd/2")));
    }

    /** Streams that stand for pipes. */
    public static Host of(Map<String, String> environment, InputStream in, OutputStream out, OutputStream err) {
        return new Host(
                environment,
                in,
                out,
                new PrintStream(err, true, StandardCharsets.UTF_8),
                Device.PIPE,
                Device.PIPE,
                Device.PIPE);
    }

    /** Writes lines to stdout, whether or not anyone reads them. */
    public void print(List<String> lines) {
        PrintStream text = new PrintStream(out, true, StandardCharsets.UTF_8);
        lines.forEach(line -> text.print(line + "\n"));
    }

    /** An empty variable counts as unset. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    public boolean isInteractive() {
        return inDevice == Device.TERMINAL && outDevice == Device.TERMINAL;
    }

    /** Whether the cursor can be moved there. */
    boolean canRedraw(Device device) {
        return device == Device.TERMINAL && !"dumb".equals(environment.get("TERM"));
    }

    public Paint paintFor(Device device) {
        return new Paint(canRedraw(device) && variable("NO_COLOR").isEmpty());
    }

    public Path home() {
        return Path.of(variable("HOME").orElseGet(() -> System.getProperty("user.home")));
    }

    /** Takes a leading {@code ~/} as the home folder. */
    public Path path(String text) {
        return text.startsWith("~/") ? home().resolve(text.substring(2)) : Path.of(text);
    }

    public Path configFolder() {
        return folder("XDG_CONFIG_HOME", ".config");
    }

    public Path stateFolder() {
        return folder("XDG_STATE_HOME", ".local/state");
    }

    private Path folder(String variable, String belowHome) {
        return variable(variable)
                .map(Path::of)
                .orElseGet(() -> home().resolve(belowHome))
                .resolve("crossq");
    }

    /** A command line for the system's shell, with this run's variables. */
    public ProcessBuilder command(String line) {
        ProcessBuilder process = File.separatorChar == '\\'
                ? new ProcessBuilder("cmd", "/c", line)
                : new ProcessBuilder("sh", "-c", line);
        process.environment().putAll(environment);
        return process.inheritIO();
    }
}
