package dev.crossq.dist.manual;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A completion function for zsh, which shows each flag's help. */
final class ZshCompletion {
    private ZshCompletion() {}

    static String of(CommandSpec command, List<OptionSpec> options) {
        Stream<String> operands = Stream.of(
                "1::command:(" + String.join(" ", command.subcommands().keySet()) + ")", "2::file:_files");
        return Stream.concat(options.stream().flatMap(ZshCompletion::entries), operands)
                .map(entry -> "  '" + entry.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" \\\n", "#compdef crossq\n_arguments \\\n", "\n"));
    }

    private static Stream<String> entries(OptionSpec option) {
        String value = option.typeInfo().isBoolean() ? "" : ":" + escape(option.paramLabel()) + ":" + action(option);
        return Stream.of(option.names())
                .map(name -> name.startsWith("--") && !value.isEmpty() ? name + "=" : name)
                .map(name -> "*" + name + "[" + escape(String.join(" ", option.description())) + "]" + value);
    }

    private static String action(OptionSpec option) {
        if (option.completionCandidates() != null) {
            return "(" + String.join(" ", option.completionCandidates()) + ")";
        }
        return option.type() == Path.class ? "_files" : " ";
    }

    private static String escape(String text) {
        return text.replaceAll("[\\[\\]:\\\\]", "\\\\$0");
    }
}
