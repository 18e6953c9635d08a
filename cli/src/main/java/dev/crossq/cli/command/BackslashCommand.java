package dev.crossq.cli.command;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The backslash commands. */
public enum BackslashCommand {
    HELP("?", "[TOPIC]", "this list, or help on a command or function"),
    CONNECT("c", "[PROFILE|URL]", "show or switch the connection"),
    CLUSTERS("l", "", "list the clusters"),
    INDICES("dt", "[PATTERN]", "list indices with their documents and times"),
    DESCRIBE("d", "[INDEX]", "list an index's fields, or the indices"),
    FIELDS("", "[PATTERN]", "show which fields hold data, and their top values"),
    SOURCE("", "[SOURCE|off]", "show or set the source of queries that name none"),
    SINCE("", "[TIME|off]", "show or set the start of the time range"),
    UNTIL("", "[TIME|off]", "show or set its end"),
    SHOW("", "N", "open an event or row of the last result"),
    CONTEXT("", "N [COUNT]", "show an event's neighbours from its pod or host"),
    UNDO("", "", "drop the last step of the last query, and run it"),
    FORMAT("f", "[FORMAT]", "show or set the output format"),
    EXPANDED("x", "[on|off]", "switch between table and vertical"),
    OUTPUT("o", "[FILE]", "write the next result to a file"),
    TIMING("", "[on|off]", "show how long statements take"),
    EXPLAIN("", "[QUERY]", "show the plan of this or the last query"),
    TAIL("", "[SEARCH]", "show the latest events and then new ones"),
    WATCH("", "[EVERY] [QUERY]", "repeat this or the last query until Ctrl-C"),
    SET("", "[OPTION [VALUE]]", "list the options, or set one"),
    PARAM("", "[NAME VALUE]", "list the parameters, or bind $NAME"),
    UNSET("", "OPTION|$NAME", "undo either"),
    EDIT("e", "", "edit the last query in $EDITOR"),
    INCLUDE("i", "FILE", "run the statements in a file"),
    SAVE("ns", "NAME [QUERY]", "save this or the last query"),
    RUN("n", "[NAME [P=V ...]]", "list the saved queries, or run one"),
    DELETE("nd", "NAME", "delete a saved query"),
    QUIT("q", "", "leave, as Ctrl-D does");

    private final String shortName;
    private final String arguments;
    private final String summary;

    BackslashCommand(String shortName, String arguments, String summary) {
        this.shortName = shortName;
        this.arguments = arguments;
        this.summary = summary;
    }

    /** A few are also taken without their backslash. */
    public static Optional<BackslashCommand> named(String word) {
        String name = word.replaceFirst("^\\\\", "").toLowerCase(Locale.ROOT);
        return switch (name) {
            case "" -> Optional.empty();
            case "exit" -> Optional.of(QUIT);
            case "h" -> Optional.of(HELP);
            default ->
                Arrays.stream(values())
                        .filter(command -> command.name().equalsIgnoreCase(name) || command.shortName.equals(name))
                        .findAny();
        };
    }

    public String longName() {
        return "\\" + name().toLowerCase(Locale.ROOT);
    }

    String usage() {
        return ((shortName.isEmpty() ? "" : "\\" + shortName + ", ") + longName() + " " + arguments).strip();
    }

    String summary() {
        return summary;
    }

    boolean needsArgument() {
        return !arguments.isEmpty() && !arguments.startsWith("[");
    }
}
