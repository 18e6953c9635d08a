package dev.crossq.cli.shell;

import dev.crossq.cli.host.Failures;
import dev.crossq.cli.host.Host;
import dev.crossq.engine.QueryException;
import dev.crossq.grammar.Language;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;

/** Editing in {@code $VISUAL} or {@code $EDITOR}. */
final class ExternalEditor {
    private ExternalEditor() {}

    static String edit(String query, Host host) {
        boolean windows = File.separatorChar == '\\';
        String editor =
                host.variable("VISUAL").or(() -> host.variable("EDITOR")).orElse(windows ? "notepad" : "vi");
        try {
            Path file = Files.createTempFile("crossq-", Language.of(query) == Language.SQL ? ".sql" : ".ppl");
            try {
                Files.writeString(file, query + "\n");
                ProcessBuilder command =
                        host.command(editor + (windows ? " \"%CROSSQ_DRAFT%\"" : " \"$CROSSQ_DRAFT\""));
                command.environment().put("CROSSQ_DRAFT", file.toString());
                int status = command.start().onExit().join().exitValue();
                if (status != 0) {
                    throw QueryException.invalid(editor + " exited with status " + status);
                }
                return Files.readString(file)
                        .replace("\uFEFF", "")
                        .lines()
                        .collect(Collectors.joining("\n"))
                        .strip();
            } finally {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw QueryException.failed("cannot edit with " + editor + ": " + Failures.reason(e), e);
        }
    }
}
