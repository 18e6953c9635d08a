package dev.crossq.tests.spec;

import dev.crossq.tests.harness.Index;
import dev.crossq.tests.harness.TestCluster;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An index declared as {@code === index NAME [on CLUSTER, ...]}.
 *
 * @param clusters where it lives; {@code MAIN} stands for whichever server a case is run on
 */
record Fixture(Block block, Index index, List<TestCluster> clusters) {
    static final Pattern TITLE = Pattern.compile("index (\\S+)(?: on ((?:main|eu|old)(?:[, ]+(?:main|eu|old))*))?");

    static Optional<Fixture> of(Block block) {
        Matcher title = TITLE.matcher(block.title());
        if (!title.matches()) {
            return Optional.empty();
        }
        Index index = new Index(title.group(1));
        block.values("mappings").forEach(index::mappings);
        block.values("fields").forEach(index::fields);
        block.values("settings").forEach(index::settings);
        block.words("alias").forEach(index::alias);
        block.text().forEach(index::documents);
        for (String generated : block.values("generate")) {
            String[] parts = generated.split("\\s+", 2);
            index.generate(Integer.parseInt(parts[0]), parts[1]);
        }
        return Optional.of(new Fixture(
                block,
                index,
                Stream.of(Objects.toString(title.group(2), "main").split("[, ]+"))
                        .map(TestCluster::named)
                        .toList()));
    }

    /** Whether a word of a query, which may hold wildcards, stands for it. */
    boolean isNamedBy(String word) {
        return index.names().stream()
                .anyMatch(name -> word.contains("*")
                        ? word.length() > 2
                                && name.matches(word.replace(".", "\\.").replace("*", ".*"))
                        : name.equals(word));
    }

    void load(TestCluster server, boolean withRemotes) {
        for (TestCluster cluster : clusters) {
            if (cluster == TestCluster.MAIN) {
                index.load(server);
            } else if (withRemotes) {
                index.load(cluster);
            }
        }
    }
}
