package dev.crossq.dist.manual;

import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The man page, in roff. Picocli's own generator stops at AsciiDoc, which would bring Ruby into the build. */
final class ManPage {
    private static final String PAGE = """
            .TH CROSSQ 1 "" "%s" "User Commands"
            .SH NAME
            crossq \\- %s
            .SH SYNOPSIS
            \\fBcrossq\\fR [\\fIOPTIONS\\fR] [\\fB\\-q\\fR \\fIQUERY\\fR]...
            .br
            \\fBcrossq\\fR [\\fIOPTIONS\\fR] \\fBcheck\\fR \\fICHECKS.yaml\\fR
            .SH DESCRIPTION
            With no statement given, crossq opens a shell on a terminal, and otherwise reads statements from its input.
            Results go to standard output; warnings, errors and progress go to standard error.
            .SH OPTIONS
            %s.SH EXIT STATUS
            0 success; 1 a check failed; 2 the query, flags or input are wrong;
            3 a cluster, network, authentication or disk failure; 4 an allowed partial answer; 130 interrupted.
            .SH ENVIRONMENT
            \\fBJAVA_HOME\\fR names the Java to run on, and \\fBJAVA_OPTS\\fR and \\fBCROSSQ_JAVA_OPTS\\fR give it options.
            .SH SEE ALSO
            The pages in the installation's \\fIdocs\\fR folder.
            """;

    private ManPage() {}

    static String of(CommandSpec command) {
        return PAGE.formatted(
                command.version()[0],
                escape(command.usageMessage().description()[0]),
                command.options().stream()
                        .filter(option -> !option.hidden())
                        .map(ManPage::entry)
                        .collect(Collectors.joining()));
    }

    private static String entry(OptionSpec option) {
        String value = option.typeInfo().isBoolean() ? "" : " \\fI" + escape(option.paramLabel()) + "\\fR";
        return ".TP\n\\fB" + escape(String.join(", ", option.names())) + "\\fR" + value + "\n\\&"
                + escape(String.join(" ", option.description())) + "\n";
    }

    private static String escape(String text) {
        return text.replace("\\", "\\e").replace("-", "\\-");
    }
}
