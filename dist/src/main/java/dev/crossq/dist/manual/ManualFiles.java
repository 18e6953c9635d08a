package dev.crossq.dist.manual;

import dev.crossq.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Writes the files below the {@code share} folder given as the argument. */
public final class ManualFiles {
    private ManualFiles() {}

    public static void main(String[] arguments) throws IOException {
        Path share = Path.of(arguments[0]);
        CommandSpec command = Main.commandSpec();
        write(share.resolve("man/man1/crossq.1"), ManPage.of(command));
        write(
                share.resolve("bash-completion/completions/crossq"),
                AutoComplete.bash("crossq", new CommandLine(command)));
        write(share.resolve("zsh/site-functions/_crossq"), ZshCompletion.of(command));
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
