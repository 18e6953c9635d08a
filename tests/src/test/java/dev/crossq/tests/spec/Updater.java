package dev.crossq.tests.spec;

import dev.crossq.engine.QueryException;
import dev.crossq.tests.harness.Answer;
import dev.crossq.tests.harness.Recorder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** Writes the answers that cases give into their file, where the table is empty or differs. */
final class Updater {
    private Updater() {}

    static void update(Path file, List<SpecCase> cases) throws IOException {
        List<String> lines = new ArrayList<>(Files.readAllLines(file));
        for (int i = cases.size() - 1; i >= 0; i--) { // from the end, so that line numbers hold
            SpecCase spec = cases.get(i);
            Block block = spec.block();
            if (block.rule() >= 0 && !spec.runs().isEmpty()) {
                newTable(spec).ifPresent(table -> {
                    new TreeMap<>(block.table()).descendingKeySet().forEach(line -> lines.remove(line.intValue()));
                    lines.addAll(block.rule() + 1, table.lines());
                    System.out.println("updated " + block.place() + " " + block.title());
                });
            }
        }
        Files.write(file, lines);
    }

    private static Optional<Table> newTable(SpecCase spec) {
        Block block = spec.block();
        Cells cells = new Cells(spec.options().zone());
        try {
            Answer answer = spec.execute(spec.runs().get(0), spec.options(), new Recorder());
            boolean right = !block.table().isEmpty()
                    && Table.parse(block.table().values())
                            .differences(answer, cells, block.has("ordered"))
                            .isEmpty();
            return right ? Optional.empty() : Optional.of(Table.of(answer, cells));
        } catch (QueryException reportedWhenTheCaseRuns) {
            return Optional.empty();
        }
    }
}
