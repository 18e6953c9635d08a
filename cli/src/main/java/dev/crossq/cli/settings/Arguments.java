package dev.crossq.cli.settings;

import dev.crossq.engine.QueryException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * The command line, parsed.
 *
 * @param checksFile present for {@code crossq check}
 */
public record Arguments(Layer flags, @Nullable String checksFile) {
    public static final String VERSION = "crossq 0.1.0";
    private static final String CHECK = "check";

    public static Arguments parse(List<String> words) {
        CommandLine.ParseResult parsed;
        try {
            parsed = new CommandLine(spec()).parseArgs(words.toArray(String[]::new));
        } catch (CommandLine.ParameterException e) {
            throw QueryException.invalid(null, String.valueOf(e.getMessage()), "see crossq --help");
        }
        Layer flags = new Layer();
        String checksFile = null;
        for (CommandLine.ParseResult part = parsed; part != null; part = part.subcommand()) {
            for (Flag flag : Flag.values()) {
                OptionSpec option = part.matchedOption(flag.longName());
                if (option != null) {
                    (flag.isSwitch() ? List.of("true") : option.originalStringValues())
                            .forEach(text -> flags.add(flag, Value.of(text, flag.longName())));
                }
            }
            checksFile = part.matchedPositionalValue(0, null);
        }
        return new Arguments(flags, checksFile);
    }

    /** The whole command, for help, the man page and completion scripts. */
    public static CommandSpec spec() {
        CommandSpec root = command("crossq");
        root.usageMessage()
                .description("Run PPL and SQL across OpenSearch and Elasticsearch clusters and Parquet files.");
        CommandSpec check = command(CHECK)
                .addPositional(PositionalParamSpec.builder()
                        .index("0")
                        .paramLabel("CHECKS.yaml")
                        .type(String.class)
                        .build());
        return root.addSubcommand(CHECK, check);
    }

    private static CommandSpec command(String name) {
        CommandSpec spec = CommandSpec.create().name(name).version(VERSION).interpolateVariables(false);
        spec.parser().expandAtFiles(false).overwrittenOptionsAllowed(true);
        for (Flag flag : Flag.values()) {
            if (flag != Flag.PASSWORD) {
                OptionSpec.Builder option = OptionSpec.builder(flag.names()).description(flag.help());
                spec.addOption((flag.isSwitch()
                                ? option.type(boolean.class)
                                : option.paramLabel(flag.valueLabel()).type(String.class))
                        .build());
            }
        }
        return spec;
    }
}
