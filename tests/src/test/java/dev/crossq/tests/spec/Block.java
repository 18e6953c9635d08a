package dev.crossq.tests.spec;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A section of a spec file, from one {@code ===} line to the next.
 *
 * @param line where it starts, from 0
 * @param text the lines above {@code ---}
 * @param table the lines below it, by their place in the file
 * @param rule the place of {@code ---}, or -1
 */
record Block(
        Path file,
        int line,
        String title,
        List<Directive> directives,
        List<String> text,
        int rule,
        SortedMap<Integer, String> table) {
    private static final Pattern DIRECTIVE = Pattern.compile("@([a-z-]+)(?:\\s+(.*))?");
    private static final Set<String> NAMES = Set.of(
            "fields",
            "mappings",
            "settings",
            "alias",
            "generate",
            "needs",
            "uses",
            "ordered",
            "rows",
            "distinct",
            "error",
            "kind",
            "warning",
            "no-warnings",
            "sends",
            "never-sends",
            "explains",
            "never-explains",
            "language",
            "timezone",
            "page-size",
            "param",
            "remote-schema",
            "max-fetch",
            "approximate",
            "allow-partial");

    record Directive(String name, String value) {}

    /** The directives above the first block apply to all of the file's blocks. */
    static List<Block> read(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        int[] starts = IntStream.rangeClosed(0, lines.size())
                .filter(i -> i == lines.size() || lines.get(i).startsWith("=== "))
                .toArray();
        List<Directive> common = parse(file, lines, -1, starts[0], List.of()).directives();
        return IntStream.range(1, starts.length)
                .mapToObj(i -> parse(file, lines, starts[i - 1], starts[i], common))
                .toList();
    }

    private static Block parse(Path file, List<String> lines, int start, int end, List<Directive> common) {
        List<Directive> directives = new ArrayList<>(common);
        List<String> text = new ArrayList<>();
        TreeMap<Integer, String> table = new TreeMap<>();
        int rule = -1;
        for (int i = start + 1; i < end; i++) {
            String line = lines.get(i).stripTrailing();
            Matcher directive = DIRECTIVE.matcher(line);
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            if (directive.matches() && NAMES.contains(directive.group(1))) {
                StringBuilder value = new StringBuilder(Objects.toString(directive.group(2), ""));
                while (value.indexOf("{") >= 0
                        && i + 1 < end
                        && lines.get(i + 1).startsWith("  ")) {
                    value.append(lines.get(++i));
                }
                directives.add(new Directive(directive.group(1), value.toString()));
            } else if (rule >= 0) {
                table.put(i, line);
            } else if (line.equals("---")) {
                rule = i;
            } else {
                text.add(line);
            }
        }
        return new Block(
                file, start, start < 0 ? "" : lines.get(start).substring(4).strip(), directives, text, rule, table);
    }

    List<String> values(String name) {
        return directives.stream()
                .filter(directive -> directive.name().equals(name))
                .map(Directive::value)
                .toList();
    }

    List<String> words(String name) {
        return values(name).stream()
                .flatMap(Pattern.compile("[\\s,]+")::splitAsStream)
                .toList();
    }

    boolean has(String name) {
        return !values(name).isEmpty();
    }

    String place() {
        return file.getFileName() + ":" + (line + 1);
    }
}
