package dev.crossq.tests.cli;

import static dev.crossq.tests.cli.Fixtures.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.tests.harness.Cli;
import dev.crossq.tests.harness.Index;
import dev.crossq.tests.harness.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code --source}, {@code --since}, {@code --until} and {@code --time-field}. */
class SourceOptionsTest {
    @BeforeAll
    static void load() {
        new Index("cli_range_events")
                .fields(
                        "{\"@timestamp\": \"date\", \"seen\": \"date_nanos\", \"level\": \"keyword\", \"user\": \"keyword\"}")
                .generate(
                        6,
                        "{\"@timestamp\": \"2026-03-01T1${i}:00:00Z\", \"seen\": \"2026-04-01T1${i}:00:00Z\", \"level\": \"l${i%2}\", \"user\": \"u${i%3}\"}")
                .load(TestCluster.MAIN, TestCluster.EU);
        new Index("cli_range_users")
                .fields("{\"user\": \"keyword\"}")
                .generate(3, "{\"user\": \"u${i}\"}")
                .load(TestCluster.MAIN);
    }

    private static Cli.Outcome answer(String query, String... flags) {
        return run(Stream.concat(Stream.of("-f", "csv", "--no-header", "-q", query), Stream.of(flags))
                .toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            level=l1 | stats count()                                               ; 6
            stats count()                                                          ; 12
            | where user = 'u0' | stats count()                                    ; 4
            source=cli_range_users | stats count()                                 ; 3
            source=cli_range_users | where user in [level=l9 | fields user] | stats count() ; 0
            SELECT COUNT(*)                                                        ; 12
            SELECT level WHERE user = 'u1' ORDER BY 1 LIMIT 1                      ; l0
            SELECT 7                                                               ; 7
            """)
    void theDefaultSourceServesStatementsThatNameNone(String query, String expected) {
        assertThat(answer(query, "--source", "cli_range_events, eu:cli_range_events"))
                .isEqualTo(new Cli.Outcome(0, expected + "\n", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            source=cli_range_events, eu:cli_range_events | stats count()            ; 4
            source=cli_range_events, cli_range_users | stats count()                ; 5
            SELECT COUNT(*) FROM cli_range_events e JOIN cli_range_users u ON e.user = u.user ; 2
            SELECT COUNT(*) FROM cli_range_users WHERE user IN (SELECT user FROM eu:cli_range_events) ; 2
            """)
    void theRangeHoldsForEverySourceWithTheTimeField(String query, String expected) {
        for (String mode : List.of("--raw", "--no-pushdown")) {
            assertThat(answer(
                            query,
                            mode,
                            "--since",
                            "Mar 1, 2026 @ 12:00:00.000",
                            "--until",
                            "14:00",
                            "--timezone",
                            "+01:00"))
                    .isEqualTo(new Cli.Outcome(0, expected + "\n", ""));
        }
    }

    @Test
    void theRangeReachesTheClusterAsAFilter() {
        assertThat(answer("source=cli_range_* | stats count()", "--since", "1h", "--explain")
                        .out())
                .contains("\"range\"")
                .doesNotContainIgnoringCase("filter (");
    }

    @Test
    void anotherTimeFieldServesTheRangeAndTheCommands(@TempDir Path folder) throws IOException {
        assertThat(answer(
                                "source=cli_range_events | timechart span=1d count()",
                                "--time-field",
                                "seen",
                                "--since",
                                "2026-04-01 14:00")
                        .out())
                .isEqualTo("2026-04-01T00:00:00Z,2\n");
        Path file = Files.writeString(folder.resolve("a.csv"), "at,n\n2026-01-01 10:00:00,1\n2026-01-02 10:00:00,2\n");
        assertThat(answer("fields n", "--source", file.toString(), "--time-field", "at", "--since", "2026-01-02")
                        .out())
                .isEqualTo("2\n");
    }

    @Test
    void aRangeThatLimitsNothingIsPointedOut() {
        assertThat(answer("source=cli_range_users | stats count()", "--since", "1h")
                        .err())
                .contains("the time range does not apply");
    }

    @Test
    void anAliasIsInTheJdbcSchema() {
        assertThat(run("-f", "jdbc", "-q", "SELECT user AS u, level FROM cli_range_events LIMIT 1")
                        .out())
                .startsWith(
                        "{\"schema\":[{\"name\":\"u\",\"alias\":\"u\",\"type\":\"keyword\"},{\"name\":\"level\",\"type\":\"keyword\"}]");
    }
}
