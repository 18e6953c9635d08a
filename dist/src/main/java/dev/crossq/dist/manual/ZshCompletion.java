package dev.crossq.dist.manual;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A completion function for zsh, which shows each flag's help. */
final class ZshCompletion {
    private ZshCompletion() {}

    static String of(CommandSpec command) {
        Stream<String> options =
                command.options().stream().filter(option -> !option.hidden()).flatMap(ZshCompletion::entries);
        Stream<String> operands = Stream.of(
                "1::command:(" + String.join(" ", command.subcommands().keySet()) + ")", "2::file:_files");
        return Stream.concat(options, operands)
                .map(entry -> "  '" + entry.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" \\\n", "#compdef crossq\n_arguments \\\n", "\n"));
    }

    private static Stream<String> entries(OptionSpec option) {
        String label = option.paramLabel();
        String value = option.typeInfo().isBoolean()
                ? ""
                : ":" + escape(label) + ":" + (label.matches("FILE|SCRIPT") ? "_files" : " ");
        return Stream.of(option.names())
                .map(name -> "*" + name + "[" + escape(String.join(" ", option.description())) + "]" + value);
    }

    private static String escape(String text) {
        return text.replaceAll("[\\[\\]:\\\\]", "\\\\$0");
    }
}
