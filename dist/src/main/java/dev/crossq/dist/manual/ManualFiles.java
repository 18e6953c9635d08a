package dev.crossq.dist.manual;

import dev.crossq.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes the files below the {@code share} folder given as the argument. */
public final class ManualFiles {
    private ManualFiles() {}

    public static void main(String[] arguments) throws IOException {
        Path share = Path.of(arguments[0]);
        CommandSpec command = Main.commandSpec();
        List<OptionSpec> options = optionsOf(command);
        write(share.resolve("man/man1/crossq.1"), ManPage.of(command, options));
        write(
                share.resolve("bash-completion/completions/crossq"),
                AutoComplete.bash("crossq", new CommandLine(command)));
        write(share.resolve("zsh/site-functions/_crossq"), ZshCompletion.of(command, options));
    }

    /** Those of its subcommands too, each once. */
    private static List<OptionSpec> optionsOf(CommandSpec command) {
        return Stream.concat(
                        command.options().stream(),
                        command.subcommands().values().stream()
                                .flatMap(subcommand -> subcommand.getCommandSpec().options().stream())
                                .filter(option -> command.findOption(option.longestName()) == null))
                .toList();
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
