package dev.crossq.cli.settings;

import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** A word on the command line that picks what crossq does. */
public enum Subcommand {
    CHECK("CHECKS.yaml", "1", "Run named checks and print a line for each."),
    TAIL("SEARCH", "0..*", "Show the latest events of a source, and then new ones as they come."),
    RUN("NAME [P=V ...]", "0..*", "Run a saved query with parameters, or list the saved queries."),
    PROFILES("", "0", "List the profiles of the config file."),
    HELP("TOPIC", "0..1", "Show the syntax of a command or function, with an example.");

    private final String operands;
    private final String arity;
    private final String help;

    Subcommand(String operands, String arity, String help) {
        this.operands = operands;
        this.arity = arity;
        this.help = help;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    CommandSpec describe(CommandSpec spec) {
        if (!operands.isEmpty()) {
            spec.addPositional(PositionalParamSpec.builder()
                    .index(arity.endsWith("*") ? "0..*" : "0")
                    .arity(arity)
                    .required(arity.equals("1"))
                    .paramLabel(operands)
                    .hidden(this != CHECK)
                    .description("The checks to run.")
                    .type(this == CHECK ? Path.class : arity.endsWith("*") ? String[].class : String.class)
                    .build());
        }
        spec.name(word())
                .usageMessage()
                .customSynopsis(("crossq " + word() + " [FLAGS] "
                                + (this == CHECK || operands.isEmpty() ? operands : "[" + operands + "]"))
                        .strip())
                .description(help);
        return spec;
    }
}
