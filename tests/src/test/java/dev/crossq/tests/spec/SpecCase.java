package dev.crossq.tests.spec;

import dev.crossq.ccs.RemoteSchemaMode;
import dev.crossq.grammar.Language;
import dev.crossq.tests.harness.Answer;
import dev.crossq.tests.harness.Options;
import dev.crossq.tests.harness.Recorder;
import dev.crossq.tests.harness.TestCluster;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A query of a spec file: where and how it runs. */
final class SpecCase {
    private static final Pattern WORD = Pattern.compile("[\\w*][\\w.*-]*");
    private static final Pattern REMOTE_SOURCE = Pattern.compile("(\\beu|\\bold|\\*):[a-z*]");

    private final Block block;
    private final String query;
    private final List<Fixture> fixtures;
    private final Set<String> needs;

    record Run(TestCluster server, boolean pushdown) {
        static final Run FIRST = new Run(TestCluster.MAIN, true);

        @Override
        public String toString() {
            return server.alias() + (pushdown ? "" : " without pushdown");
        }
    }

    SpecCase(Block block, List<Fixture> visible) {
        this.block = block;
        query = String.join("\n", block.text())
                .replace("${dir}", block.file().toAbsolutePath().getParent().toString());
        List<String> words = WORD.matcher(query + " " + block.words("uses"))
                .results()
                .map(word -> word.group())
                .toList();
        fixtures = visible.stream()
                .filter(fixture -> words.stream().anyMatch(fixture::isNamedBy))
                .toList();
        needs = new HashSet<>(block.words("needs"));
        fixtures.forEach(fixture -> needs.addAll(fixture.block().words("needs")));
        if (REMOTE_SOURCE.matcher(query).find()) {
            needs.add("remote");
        }
    }

    Block block() {
        return block;
    }

    String query() {
        return query;
    }

    List<Run> runs() {
        Stream<Run> runs = fixtures.isEmpty() && needs.isEmpty()
                ? Stream.of(Run.FIRST)
                : Stream.of(
                        Run.FIRST,
                        new Run(TestCluster.MAIN, false),
                        new Run(TestCluster.OLD, true),
                        new Run(TestCluster.ES8, true),
                        new Run(TestCluster.ES7, true));
        return runs.filter(run -> needs.stream().allMatch(need -> meets(run, need)))
                .toList();
    }

    private boolean meets(Run run, String need) {
        TestCluster server = run.server();
        return switch (need) {
            case "pushdown" -> run.pushdown();
            case "main" -> server == TestCluster.MAIN;
            case "remote" -> server == TestCluster.MAIN && (TestCluster.OLD.isAvailable() || !query.contains("old:"));
            case "opensearch" -> server.isOpenSearch();
            case "elasticsearch" -> !server.isOpenSearch();
            case "not-old", "not-es7", "not-es8" -> !need.endsWith(server.alias());
            default -> throw new IllegalArgumentException(block.place() + ": unknown need '" + need + "'");
        };
    }

    Answer execute(Run run, Options options, Recorder heard) {
        fixtures.forEach(fixture -> fixture.load(run.server(), needs.contains("remote")));
        return Answer.of(run.server().session(), query, options.pushdown(run.pushdown()), heard);
    }

    Options options() {
        Options options = new Options();
        block.values("language").forEach(name -> options.language(Language.valueOf(name.toUpperCase(Locale.ROOT))));
        block.values("timezone").forEach(zone -> options.zone(ZoneId.of(zone)));
        block.values("page-size").forEach(size -> options.pageSize(Integer.parseInt(size)));
        block.values("max-fetch").forEach(most -> options.maxFetch(Long.parseLong(most)));
        block.values("remote-schema")
                .forEach(mode -> options.remoteSchema(RemoteSchemaMode.valueOf(mode.toUpperCase(Locale.ROOT))));
        block.values("param").stream()
                .map(binding -> binding.split("=", 2))
                .forEach(pair -> options.parameter(pair[0], pair[1]));
        block.values("approximate").forEach(on -> options.approximate());
        block.values("allow-partial").forEach(on -> options.allowPartial());
        return options;
    }
}
