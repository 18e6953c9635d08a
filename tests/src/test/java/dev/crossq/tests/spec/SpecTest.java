package dev.crossq.tests.spec;

import dev.crossq.tests.harness.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the spec files. The module's README gives their format. */
class SpecTest {
    private static final Path ROOT = Path.of("src/test/resources/specs");
    private static final Pattern CHOSEN = Pattern.compile(System.getProperty("spec", ""));
    private static final List<String> SERVERS =
            List.of(System.getProperty("spec.on", "main,old,es8,es7").split(","));

    private final Map<String, Fixture> declared = new HashMap<>();

    @TestFactory
    List<DynamicNode> specs() throws IOException {
        List<Fixture> shared = new ArrayList<>();
        for (Path file : files(".fixtures")) {
            shared.addAll(fixtures(file));
        }
        List<DynamicNode> tests = new ArrayList<>();
        for (Path file : files(".spec")) {
            if (System.getProperty("spec.update") != null) {
                List<SpecCase> cases = cases(file, shared);
                if (!cases.isEmpty()) {
                    Updater.update(file, cases);
                }
            }
            List<SpecCase> cases = cases(file, shared);
            if (!cases.isEmpty()) {
                tests.add(DynamicContainer.dynamicContainer(
                        ROOT.relativize(file).toString(),
                        cases.stream()
                                .map(spec ->
                                        DynamicTest.dynamicTest(spec.block().title(), () -> check(spec)))));
            }
        }
        if (tests.isEmpty()) {
            throw new AssertionError("no case matches " + CHOSEN);
        }
        return tests;
    }

    private static List<Path> files(String extension) throws IOException {
        try (Stream<Path> files = Files.walk(ROOT)) {
            return files.filter(file -> file.toString().endsWith(extension))
                    .sorted()
                    .toList();
        }
    }

    private List<SpecCase> cases(Path file, List<Fixture> shared) throws IOException {
        List<Block> chosen = Block.read(file).stream()
                .filter(block -> !Fixture.TITLE.matcher(block.title()).matches()
                        && CHOSEN.matcher(ROOT.relativize(file) + " " + block.title())
                                .find())
                .toList();
        if (chosen.isEmpty()) {
            return List.of();
        }
        List<Fixture> visible =
                Stream.concat(shared.stream(), fixtures(file).stream()).toList();
        return chosen.stream().map(block -> new SpecCase(block, visible)).toList();
    }

    private List<Fixture> fixtures(Path file) throws IOException {
        List<Fixture> fixtures = Block.read(file).stream()
                .flatMap(block -> Fixture.of(block).stream())
                .toList();
        for (Fixture fixture : fixtures) {
            for (TestCluster cluster : fixture.clusters()) {
                Fixture other = declared.putIfAbsent(
                        cluster.alias() + ":" + fixture.index().name(), fixture);
                if (other != null
                        && !other.index().fingerprint().equals(fixture.index().fingerprint())) {
                    throw new AssertionError(
                            fixture.block().place() + " and " + other.block().place() + " both declare "
                                    + fixture.index().name());
                }
            }
        }
        return fixtures;
    }

    private static void check(SpecCase spec) {
        if (spec.runs().isEmpty() && TestCluster.OLD.isAvailable()) {
            throw new AssertionError(spec.block().place() + " never runs: no server meets all its needs");
        }
        for (SpecCase.Run run : spec.runs()) {
            if (SERVERS.contains(run.server().alias()) && run.server().isAvailable()) {
                List<String> faults = Verdict.faults(spec, run);
                if (!faults.isEmpty()) {
                    AssertionError failure = new AssertionError(spec.block().place() + " on " + run + "\n"
                            + (spec.query() + "\n" + String.join("\n", faults))
                                    .indent(6)
                                    .stripTrailing());
                    failure.setStackTrace(new StackTraceElement[0]);
                    throw failure;
                }
            }
        }
    }
}
