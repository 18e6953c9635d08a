package dev.crossq.tests.spec;

import static dev.crossq.tests.harness.TestCluster.MAIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.engine.QueryException;
import dev.crossq.grammar.Language;
import dev.crossq.grammar.Parser;
import dev.crossq.grammar.SyntaxException;
import dev.crossq.tests.harness.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Mixes up the queries of the spec files. Whatever still parses gives rows or an error in the user's terms. */
class QueryFuzzTest {
    private static final Pattern PIECE =
            Pattern.compile("(?:\\w+\\([^()]*\\)|'[^']*'|\"[^\"]*\"|[\\w.:`@*]+|[<>=!-]+|\\S)\\s*");

    @ParameterizedTest
    @EnumSource
    void mixedUpQueriesRunOrAreRefused(Language language) throws IOException {
        List<List<String>> seeds = new ArrayList<>();
        for (Block block : blocks(language)) {
            Optional<Fixture> fixture = Fixture.of(block);
            if (fixture.isEmpty()) {
                seeds.add(PIECE.matcher(String.join(" ", block.text()) + " ")
                        .results()
                        .map(MatchResult::group)
                        .toList());
            } else {
                fixture.get().index().load(fixture.get().clusters().toArray(TestCluster[]::new));
            }
        }
        Random random = new Random(Long.getLong("fuzz.seed", 1));
        List<String> faults = new ArrayList<>();
        for (int left = Integer.getInteger("fuzz.runs", 200); left > 0; ) {
            String query = mix(seeds, random);
            if (parses(query, language)) {
                left--;
                faultOf(query).ifPresent(fault -> faults.add(query + "\n    " + fault + "\n"));
            }
        }
        assertThat(faults).isEmpty();
    }

    private static Optional<String> faultOf(String query) {
        try {
            MAIN.run(query);
            return Optional.empty();
        } catch (QueryException error) {
            boolean refused =
                    error.kind() == QueryException.Kind.INVALID || error.kind() == QueryException.Kind.NOT_FOUND;
            boolean leaks = Pattern.compile("Binder|Parser Error|DuckDB|Exception|VARCHAR|BIGINT|HUGEINT")
                    .matcher(error.getMessage())
                    .find();
            return refused && !leaks ? Optional.empty() : Optional.of(error.getMessage() + " / " + error.getCause());
        } catch (RuntimeException crash) {
            return Optional.of(crash + " at " + crash.getStackTrace()[0]);
        }
    }

    private static List<Block> blocks(Language language) throws IOException {
        Path specs = Path.of("src/test/resources/specs");
        List<Block> blocks = new ArrayList<>(Block.read(specs.resolve("common.fixtures")));
        try (Stream<Path> files = Files.list(specs.resolve(language.name().toLowerCase(Locale.ROOT)))) {
            for (Path file : files.sorted().toList()) {
                blocks.addAll(Block.read(file));
            }
        }
        return blocks;
    }

    /** Swaps a few pieces of one query for pieces of itself or of another, or adds their last command. */
    private static String mix(List<List<String>> seeds, Random random) {
        List<String> own = seeds.get(random.nextInt(seeds.size()));
        List<String> pieces = new ArrayList<>(own);
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            List<String> donor = random.nextBoolean() ? own : seeds.get(random.nextInt(seeds.size()));
            if (donor.contains("| ") && random.nextInt(3) == 0) {
                pieces.addAll(donor.subList(donor.lastIndexOf("| "), donor.size()));
                continue;
            }
            int from = random.nextInt(donor.size());
            int at = random.nextInt(pieces.size());
            pieces.subList(at, Math.min(pieces.size(), at + random.nextInt(3))).clear();
            pieces.addAll(at, donor.subList(from, Math.min(donor.size(), from + 1 + random.nextInt(6))));
        }
        return String.join("", pieces);
    }

    private static boolean parses(String query, Language language) {
        try {
            return Parser.statement(query, null).language() == language;
        } catch (SyntaxException error) {
            return false;
        }
    }
}
