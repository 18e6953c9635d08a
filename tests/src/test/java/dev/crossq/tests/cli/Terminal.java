package dev.crossq.tests.cli;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A command on a pseudo-terminal of 100 by 24, which util-linux's {@code script} provides. */
final class Terminal implements AutoCloseable {
    static final String CTRL_C = "\u0003";
    static final String CTRL_D = "\u0004";
    static final String CTRL_R = "\u0012";
    static final String CTRL_Z = "\u001a";
    static final String RIGHT = "\u001bOC";
    static final String UP = "\u001bOA";
    /** The line editor asks for bracketed paste as it starts to read. */
    private static final String READING = "\u001b[?2004h";

    private static final Pattern ESCAPES = Pattern.compile("\u001b(\\[[\\d;?]*[a-zA-Z@]|[=>]|\\(B)|\r");

    private final Process process;
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private int seen;

    Terminal(ProcessBuilder command) throws IOException {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/script")), "there is no script command");
        String line = command.command().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
        command.environment().putAll(Map.of("TERM", "xterm", "SHELL", "/bin/sh"));
        // A build that runs in the background passes SIGINT on as ignored.
        process = command.command(
                        "env",
                        "--default-signal=INT",
                        "script",
                        "-qefc",
                        "stty cols 100 rows 24; exec " + line,
                        "/dev/null")
                .redirectErrorStream(true)
                .start();
        Thread reader = new Thread(() -> {
            try {
                process.getInputStream().transferTo(output);
            } catch (IOException closed) {
                output.writeBytes("[closed]".getBytes(StandardCharsets.UTF_8));
            }
        });
        reader.setDaemon(true);
        reader.start();
    }

    Terminal type(String keys) throws IOException {
        seen = output.toString(StandardCharsets.UTF_8).length();
        process.getOutputStream().write(keys.getBytes(StandardCharsets.UTF_8));
        process.getOutputStream().flush();
        return this;
    }

    /** Types a line, and gives what was shown up to the next prompt. */
    String enter(String line) throws IOException {
        return type(line + "\r").awaitPrompt().shown();
    }

    Terminal awaitPrompt() {
        Fixtures.await(() -> raw().contains(READING), this::shown);
        return this;
    }

    Terminal await(String text) {
        Fixtures.await(() -> shown().contains(text), () -> "no '" + text + "' in:\n" + shown());
        return this;
    }

    /** The text since the last keys. */
    String shown() {
        return ESCAPES.matcher(raw()).replaceAll("");
    }

    private String raw() {
        return output.toString(StandardCharsets.UTF_8).substring(seen);
    }

    int exitStatus() {
        Fixtures.await(() -> !process.isAlive(), this::shown);
        return process.exitValue();
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }
}
