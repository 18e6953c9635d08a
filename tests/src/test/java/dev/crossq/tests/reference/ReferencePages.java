package dev.crossq.tests.reference;

import dev.crossq.engine.function.Catalogue;
import dev.crossq.engine.function.Family;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.function.spelling.Spelling;
import dev.crossq.engine.function.spelling.Spellings;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Commands;
import dev.crossq.grammar.Language;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes docs/reference from the function catalogue and the commands' help. */
final class ReferencePages {
    private ReferencePages() {}

    /** The @timestamp of the rows in the examples of spellings. */
    static final String TIME = "2024-03-10 14:05:09";

    private static final String NOTICE =
            "<!-- Generated. To refresh: mvn test -Dtest=ReferencePagesTest -Dreference.update -->\n\n";

    /** Each page's text by its file name. */
    static Map<String, String> all() {
        Map<String, String> pages =
                new TreeMap<>(Map.of("README.md", contents(), "commands.md", commands(), "spellings.md", spellings()));
        for (Family family : Family.values()) {
            pages.put(fileOf(family), functions(family));
        }
        pages.replaceAll((name, text) -> NOTICE + text);
        return pages;
    }

    private static String fileOf(Family family) {
        return family.name().toLowerCase(Locale.ROOT).replace('_', '-') + ".md";
    }

    private static String contents() {
        String families = Arrays.stream(Family.values())
                .map(family -> "| [" + family.title() + "](" + fileOf(family) + ") | "
                        + Catalogue.entries(family).stream()
                                .map(FunctionEntry::name)
                                .distinct()
                                .collect(Collectors.joining(", "))
                        + " |\n")
                .collect(Collectors.joining());
        return """
    # Reference

    PPL's [commands](commands.md) have a page of their own, and so do [other languages' functions](spellings.md).
                A function works in both PPL and SQL unless its entry says
                otherwise, and its name ignores case. In the shell, `help NAME` shows the same entries.

    | Family | Functions |
    |---|---|
    %s
    ## Reading a signature

    `[x]` is optional and `x...` repeats. An argument is converted to its parameter's type, and a null argument gives
    null unless the entry says otherwise.

    | Type | Means |
    |---|---|
    | `any`, `number` | any value, or any number, as it is |
    | `T` | the common type of all the `T` arguments |
    | `same`, `element` | the type of the first argument, or of its elements |
    | `instant` | a timestamp that keeps its nanoseconds |
    | `array` | an array, or the values of a field |
    | `word` | a bare or quoted word, such as `DAY` |
    | `interval` | `INTERVAL 1 DAY` |
    | `const` | the same for every row |

    ## The examples

    An example that gives several rows shows them with commas between. Those that read `novels` use these documents, in
    which `title` is text, `author` is a keyword and `genre` is not mapped:

    ```json
    %s```
    """.formatted(families, Novels.DOCUMENTS);
    }

    private static String commands() {
        StringBuilder page = new StringBuilder("# PPL commands\n\nThe examples run on the demo data.\n");
        for (CommandHelp command : Commands.help()) {
            page.append("\n## %s\n\n```ppl norun\n%s\n```\n\n%s\n\n```ppl\n%s\n```\n"
                    .formatted(command.name(), command.syntax(), prose(command.summary()), command.example()));
        }
        return page.toString();
    }

    private static String spellings() {
        StringBuilder page = new StringBuilder("""
                # Other languages' functions

                Each stands for an expression over crossq's own functions, and works in every dialect. Where PPL or SQL has a
                function of the same name and number of arguments, that one is meant, except that ES|QL's rows come first
                [in ES|QL](../habits.md#esql). Aggregates run on the [novels](README.md#the-examples), with %s
                as `@timestamp`.
                """.formatted(TIME));
        for (Spellings table : Spellings.values()) {
            page.append("\n## %s\n\n| Function | Stands for | Example | Result |\n|---|---|---|---|\n"
                    .formatted(table.title()));
            for (Spelling row : table.rows()) {
                page.append("| %s | %s | %s | %s |\n"
                        .formatted(
                                row.names().stream()
                                        .map(name -> cell(row.usageAs(name)))
                                        .collect(Collectors.joining(", ")),
                                cell(row.meaning()),
                                cell(row.exampleCall()),
                                cell(row.result())));
            }
        }
        return page.toString();
    }

    private static String functions(Family family) {
        StringBuilder page = new StringBuilder("# " + family.title()
                + "\n\nThe [contents](README.md) explain the signatures and the examples' data.\n");
        for (FunctionEntry entry : Catalogue.entries(family)) {
            String only = !entry.isIn(Language.SQL) ? " (PPL)" : !entry.isIn(Language.PPL) ? " (SQL)" : "";
            String synonyms = entry.names().size() == 1
                    ? ""
                    : entry.names().stream().skip(1).collect(Collectors.joining("`, `", " Also written `", "`."));
            page.append("\n## %s%s\n\n```\n%s\n```\n\n%s%s\n\n| Example | Result |\n|---|---|\n"
                    .formatted(
                            entry.name(), only, String.join("\n", entry.usages()), prose(entry.summary()), synonyms));
            entry.examples()
                    .forEach(example ->
                            page.append("| %s | %s |\n".formatted(cell(example.expression()), cell(example.result()))));
        }
        return page.toString();
    }

    /** Escapes what Markdown would take for markup. An underscore inside a word is safe. */
    private static String prose(String text) {
        return text.replaceAll("[*<\\\\]|\\b_|_\\b", "\\\\$0");
    }

    private static String cell(String code) {
        return "`" + code.replace("|", "\\|") + "`";
    }
}
