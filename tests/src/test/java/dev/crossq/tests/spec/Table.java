package dev.crossq.tests.spec;

import dev.crossq.engine.Result;
import dev.crossq.tests.harness.Answer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The expected answer of a case: a header, whose names may end in {@code :type}, and rows. */
record Table(List<String> header, List<List<String>> rows) {
    private static final int SHOWN = 8;

    static Table parse(Collection<String> lines) {
        List<List<String>> all = lines.stream().map(Cells::split).toList();
        return new Table(all.get(0), all.subList(1, all.size()));
    }

    static Table of(Answer answer, Cells cells) {
        return new Table(
                answer.columns().stream()
                        .map(Table::typed)
                        .map(name -> name.contains("|") ? cells.write(name) : name)
                        .toList(),
                answer.rows().stream()
                        .map(row -> row.stream().map(cells::write).toList())
                        .toList());
    }

    private static String typed(Result.Column column) {
        return column.name() + ":" + column.type().typeName();
    }

    /** How the answer differs: {@code -} marks what is missing and {@code +} what should not be there. */
    List<String> differences(Answer answer, Cells cells, boolean ordered) {
        Table actual = of(answer, cells);
        List<Result.Column> columns = answer.columns();
        if (header.size() != columns.size()
                || !IntStream.range(0, header.size())
                        .allMatch(
                                i -> cells.matches(header.get(i), columns.get(i).name())
                                        || cells.matches(header.get(i), typed(columns.get(i))))) {
            return List.of("- " + String.join(" | ", header), "+ " + String.join(" | ", actual.header));
        }
        List<List<String>> missing = new ArrayList<>();
        List<Integer> unmatched =
                new ArrayList<>(IntStream.range(0, actual.rows.size()).boxed().toList());
        for (List<String> row : rows) {
            unmatched.stream()
                    .filter(i -> matches(row, answer.rows().get(i), cells))
                    .findFirst()
                    .ifPresentOrElse(unmatched::remove, () -> missing.add(row));
        }
        if (!missing.isEmpty() || !unmatched.isEmpty()) {
            return Stream.concat(
                            marked("- ", missing),
                            marked(
                                    "+ ",
                                    unmatched.stream().map(actual.rows::get).toList()))
                    .toList();
        }
        for (int i = 0; ordered && i < rows.size(); i++) {
            if (!matches(rows.get(i), answer.rows().get(i), cells)) {
                return Stream.concat(
                                Stream.of("the order differs from row " + (i + 1) + ", where the answer goes on:"),
                                marked("+ ", actual.rows.subList(i, rows.size())))
                        .toList();
            }
        }
        return List.of();
    }

    private static boolean matches(List<String> row, List<Object> values, Cells cells) {
        return row.size() == values.size()
                && IntStream.range(0, row.size()).allMatch(i -> cells.matches(row.get(i), values.get(i)));
    }

    private static Stream<String> marked(String mark, List<List<String>> rows) {
        return Stream.concat(
                rows.stream().limit(SHOWN).map(row -> mark + String.join(" | ", row)),
                rows.size() > SHOWN ? Stream.of(mark + "and " + (rows.size() - SHOWN) + " more") : Stream.of());
    }

    /** With its columns aligned. */
    List<String> lines() {
        List<List<String>> all = Stream.concat(Stream.of(header), rows.stream()).toList();
        String format = IntStream.range(0, header.size())
                .mapToObj(i -> "%-"
                        + Math.min(
                                40,
                                all.stream()
                                        .mapToInt(row -> row.get(i).length())
                                        .max()
                                        .orElseThrow()) + "s")
                .collect(Collectors.joining(" | "));
        return all.stream()
                .map(row -> format.formatted(row.toArray()).stripTrailing())
                .toList();
    }
}
