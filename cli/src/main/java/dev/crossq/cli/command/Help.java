package dev.crossq.cli.command;

import dev.crossq.cli.host.Display;
import dev.crossq.cli.host.Paint;
import dev.crossq.cli.settings.Flag;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.Catalogue;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.function.spelling.Spelling;
import dev.crossq.engine.function.spelling.Spellings;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Commands;
import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.Language;
import dev.crossq.grammar.Suggestions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What {@code help} says, from the same entries that the engine runs. */
public final class Help {
    private static final String INTRODUCTION = """
            Type PPL or SQL. Enter runs a whole statement; Alt-Enter adds a line.
            A line that starts with | goes on from the last query. Tab completes,
            Ctrl-R searches history and Ctrl-C cancels. Try help stats, help date_format,
            help commands or help functions.
            """;

    private Help() {}

    public static Set<String> topics() {
        Set<String> topics = new TreeSet<>(List.of("commands", "functions", "select"));
        Commands.help().forEach(command -> topics.add(command.name()));
        Catalogue.all().forEach(function -> topics.addAll(function.names()));
        topics.addAll(Spellings.names());
        return topics;
    }

    public static List<String> on(String given, int width, Paint paint) {
        String topic = given.toLowerCase(Locale.ROOT);
        List<String> lines = new ArrayList<>();
        switch (topic) {
            case "" -> {
                lines.addAll(INTRODUCTION.lines().toList());
                lines.add("");
                Arrays.stream(BackslashCommand.values()).forEach(command -> lines.add(line(command, paint)));
            }
            case "commands" ->
                lines.addAll(Display.wrap(
                        Commands.help().stream().map(CommandHelp::name).collect(Collectors.joining(", ")), "", width));
            case "functions" ->
                lines.addAll(Display.wrap(
                        Catalogue.all().stream()
                                .map(FunctionEntry::name)
                                .distinct()
                                .sorted()
                                .collect(Collectors.joining(", ")),
                        "",
                        width));
            case "select", "sql" ->
                describe(
                        lines,
                        List.of(
                                "[WITH NAME AS (QUERY), ...] SELECT [DISTINCT] EXPRESSION [AS NAME], ...",
                                "FROM SOURCE [JOIN SOURCE ON CONDITION ...] [WHERE CONDITION]",
                                "[GROUP BY EXPRESSION, ...] [HAVING CONDITION]",
                                "[ORDER BY EXPRESSION [DESC], ...] [LIMIT N [OFFSET N]]"),
                        "Reads indices, on any cluster, and files.",
                        List.of("SELECT service, COUNT(*) FROM eu:logs GROUP BY service"),
                        width,
                        paint);
            default -> {
                Commands.help(topic.equals("source") ? "search" : topic)
                        .ifPresent(command -> describe(
                                lines,
                                command.syntax().lines().toList(),
                                command.summary(),
                                List.of(command.example()),
                                width,
                                paint));
                for (FunctionEntry function : Catalogue.all()) {
                    if (function.names().contains(topic)) {
                        describe(lines, function, width, paint);
                    }
                }
                for (Spellings.Found found : Spellings.named(topic, Dialect.PPL)) {
                    Spelling row = found.spelling();
                    describe(
                            lines,
                            List.of(row.usageAs(topic)),
                            "From " + found.table().title() + ". It stands for " + row.meaning() + ".",
                            List.of(row.exampleCall() + "\n→ " + row.result()),
                            width,
                            paint);
                }
                if (lines.isEmpty()) {
                    BackslashCommand.named(topic).ifPresent(command -> lines.add(line(command, paint)));
                    Arrays.stream(Flag.values())
                            .filter(flag -> !flag.help().isEmpty() && flag.key().equals(topic.replaceFirst("^--", "")))
                            .forEach(
                                    flag -> lines.add(paint.bold(Display.padRight(flag.longName(), 30)) + flag.help()));
                }
            }
        }
        if (lines.isEmpty()) {
            throw QueryException.invalid(
                    null,
                    "no help on '" + given + "'",
                    Objects.requireNonNullElse(
                            Suggestions.didYouMean(topic, topics()), "try help commands or help functions"));
        }
        return lines;
    }

    private static String line(BackslashCommand command, Paint paint) {
        return paint.bold(Display.padRight(command.usage(), 30)) + command.summary();
    }

    private static void describe(List<String> lines, FunctionEntry function, int width, Paint paint) {
        String only = function.isIn(Language.PPL) == function.isIn(Language.SQL)
                ? ""
                : function.isIn(Language.PPL) ? "In PPL: " : "In SQL: ";
        String also = function.names().size() > 1 ? " Names: " + String.join(", ", function.names()) + "." : "";
        List<String> examples = function.examples().stream()
                .map(example -> example.expression() + (example.result().isEmpty() ? "" : "\n→ " + example.result()))
                .toList();
        describe(lines, function.usages(), only + function.summary() + also, examples, width, paint);
    }

    private static void describe(
            List<String> lines, List<String> syntax, String summary, List<String> examples, int width, Paint paint) {
        if (!lines.isEmpty()) {
            lines.add("");
        }
        syntax.forEach(usage -> Display.wrap(usage, "", width).forEach(line -> lines.add(paint.bold(line))));
        lines.addAll(Display.wrap(summary, "  ", width));
        lines.add("Example:");
        examples.forEach(example -> Display.wrap(example, "  ", width).forEach(line -> lines.add(paint.green(line))));
    }
}
