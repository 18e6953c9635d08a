package dev.crossq.dist.manual;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** The man page, in roff. Picocli's own generator stops at AsciiDoc, which would bring Ruby into the build. */
final class ManPage {
    private static final String PAGE = """
            .TH CROSSQ 1 "" "%s" "User Commands"
            .nh
            .ad l
            .SH NAME
            crossq \\- %s
            .SH SYNOPSIS
            .nf
            %s.fi
            .SH DESCRIPTION
            With no statement given, crossq opens a shell on a terminal, and otherwise reads statements from its input.
            Results go to standard output; warnings, errors and progress go to standard error.
            .SH COMMANDS
            %s.SH OPTIONS
            %s.SH EXIT STATUS
            %s.SH ENVIRONMENT
            Most flags have a variable, such as \\fBCROSSQ_ENDPOINT\\fR, which beats the config file.
            \\fBNO_COLOR\\fR turns colour off.
            \\fBJAVA_HOME\\fR names the Java to run on, and \\fBJAVA_OPTS\\fR and \\fBCROSSQ_JAVA_OPTS\\fR give it options.
            \\fBTMPDIR\\fR names the folder for temporary files.
            .SH FILES
            .TP
            \\fI\\(ti/.config/crossq/\\fR
            \\fIconfig.yaml\\fR and saved queries. \\fBXDG_CONFIG_HOME\\fR moves it.
            .TP
            \\fI\\(ti/.local/state/crossq/history\\fR
            The shell's history. \\fBXDG_STATE_HOME\\fR moves it.
            .SH EXAMPLES
            %s.SH SEE ALSO
            The pages in the installation's \\fIdocs\\fR folder.
            """;

    private ManPage() {}

    static String of(CommandSpec command, List<OptionSpec> options) {
        UsageMessageSpec usage = command.usageMessage();
        return PAGE.formatted(
                command.version()[0],
                escape(usage.description()[0]),
                lines(usage.customSynopsis(), "\n"),
                command.subcommands().values().stream()
                        .map(subcommand -> subcommand.getCommandSpec().usageMessage())
                        .map(each -> ".TP\n\\fB" + escape(each.customSynopsis()[0]) + "\\fR\n"
                                + escape(each.description()[0]) + "\n")
                        .collect(Collectors.joining()),
                options.stream().map(ManPage::entry).collect(Collectors.joining()),
                usage.exitCodeList().entrySet().stream()
                        .map(status -> ".TP\n" + status.getKey() + "\n" + escape(status.getValue()) + "\n")
                        .collect(Collectors.joining()),
                lines(usage.footer(), "\n.PP\n"));
    }

    private static String lines(String[] lines, String between) {
        return Stream.of(lines).map(line -> escape(line.strip())).collect(Collectors.joining(between, "", "\n"));
    }

    private static String entry(OptionSpec option) {
        String value = option.typeInfo().isBoolean() ? "" : " \\fI" + escape(option.paramLabel()) + "\\fR";
        return ".TP\n\\fB" + escape(String.join(", ", option.names())) + "\\fR" + value + "\n\\&"
                + escape(String.join(" ", option.description())) + "\n";
    }

    private static String escape(String text) {
        return text.replace("\\", "\\e")
                .replace("-", "\\-")
                .replace("'", "\\(aq")
                .replace("~", "\\(ti");
    }
}
