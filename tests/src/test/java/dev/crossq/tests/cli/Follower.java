package dev.crossq.tests.cli;

import static dev.crossq.tests.cli.Fixtures.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.ccs.Tasks;
import dev.crossq.tests.harness.Cli;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/** A run of the command line that goes on in the background until it is closed. */
final class Follower implements AutoCloseable {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final Process process;

    Follower(String... arguments) throws IOException {
        process = Cli.command(List.of("-Xmx128m"), arguments).start();
        copy(process.getInputStream(), out);
        copy(process.getErrorStream(), err);
    }

    private static void copy(InputStream from, OutputStream to) {
        Tasks.run(() -> {
            try {
                from.transferTo(to);
            } catch (IOException closed) {
                // The process has been stopped.
            }
        });
    }

    List<String> lines() {
        String text = out.toString(UTF_8);
        return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
    }

    String err() {
        return err.toString(UTF_8);
    }

    /** Waits for at least so many lines, and gives all that there are. */
    List<String> awaitLines(int count) {
        await(
                () -> lines().size() >= count || !process.isAlive(),
                () -> lines().size() + " of " + count + " lines\n" + err());
        assertThat(lines().size()).as(err()).isGreaterThanOrEqualTo(count);
        return lines();
    }

    void awaitErr(String text) {
        await(() -> err().contains(text), this::err);
    }

    void send(String text) throws IOException {
        process.getOutputStream().write(text.getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** Ends its input, and waits for it. */
    int finish() throws IOException {
        process.getOutputStream().close();
        await(() -> !process.isAlive(), this::err);
        return process.exitValue();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
