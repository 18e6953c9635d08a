package dev.crossq.tests.cli;

import static dev.crossq.tests.cli.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.crossq.ccs.Json;
import dev.crossq.tests.harness.Cli;
import dev.crossq.tests.harness.Index;
import dev.crossq.tests.harness.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CursorTest {
    private static final String ROWS = "source=cli_cursor_rows | fields n";

    @TempDir
    Path folder;

    @BeforeAll
    static void loadRows() {
        load("cli_cursor_rows", 25, TestCluster.MAIN, TestCluster.EU);
        new Index("cli_cursor_drifted")
                .fields("{\"n\": \"integer\"}")
                .generate(8, "{\"n\": ${i}}")
                .load(TestCluster.MAIN);
        load("cli_cursor_large", 3000, TestCluster.MAIN);
    }

    private static Process terminated(Process process) {
        process.toHandle().destroy();
        return process;
    }

    private Path cursor() {
        return folder.resolve("cursor");
    }

    private Cli.Outcome page(String query, String... flags) {
        return run(Stream.concat(
                        Stream.of(
                                "-q",
                                query,
                                "--cursor",
                                cursor().toString(),
                                "--page-size",
                                "4",
                                "--pages",
                                "1",
                                "-f",
                                "csv"),
                        Stream.of(flags))
                .toArray(String[]::new));
    }

    @ParameterizedTest
    @ValueSource(strings = {ROWS, "source=eu:cli_cursor_rows | sort n | fields n"})
    void sevenRunsPrintEachRowOnce(String query) {
        List<String> lines = new ArrayList<>();
        for (int i = 1; i <= 7; i++) {
            Cli.Outcome outcome = page(query);
            assertThat(outcome.status()).as(outcome.err()).isZero();
            lines.addAll(outcome.out().lines().toList());
            assertThat(Files.exists(cursor())).as("after run " + i).isEqualTo(i < 7);
        }
        assertThat(lines.remove(0)).isEqualTo("n");
        assertThat(lines).containsExactlyElementsOf(numbers(25));
        assertNoSnapshots("cli_cursor_rows");
    }

    @Test
    void aRunMayEndWhereOneMappingGivesWayToAnother() {
        List<String> lines = new ArrayList<>();
        do {
            Cli.Outcome outcome = page("source=cli_cursor_drifted, cli_cursor_rows | fields n", "--no-header");
            assertThat(outcome.status()).as(outcome.err()).isZero();
            lines.addAll(outcome.out().lines().toList());
        } while (Files.exists(cursor()));
        assertThat(lines)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(numbers(8).stream(), numbers(25).stream()).toList());
        assertNoSnapshots("cli_cursor_drifted,cli_cursor_rows");
    }

    @Test
    void aCursorOutlivesANewIndexButNotOneThatWouldShiftItsPlace() {
        String query = "source=cli_cursor_shift_* | fields n";
        BiConsumer<String, String> create = (suffix, type) -> new Index("cli_cursor_shift_" + suffix)
                .fields("{\"n\": \"" + type + "\"}")
                .generate(12, "{\"n\": ${i}}")
                .load(TestCluster.MAIN);
        create.accept("2", "long");
        page(query);
        create.accept("3", "short");
        assertThat(page(query).out().lines()).containsExactly("4", "5", "6", "7");
        create.accept("1", "integer");
        Cli.Outcome shifted = page(query);
        TestCluster.MAIN.admin().send("DELETE", "/cli_cursor_shift_1,cli_cursor_shift_2,cli_cursor_shift_3", null);
        assertThat(shifted.status()).isEqualTo(2);
        assertThat(shifted.out()).isEmpty();
        assertThat(shifted.err()).contains("added or deleted", "--restart");
    }

    @Test
    void aCursorThatNamesNoIndexGoesOn() throws IOException {
        page(ROWS);
        String saved = Files.readString(cursor());
        String unnamed = saved.replaceFirst("\"index\":\"cli_cursor_rows\",|,\"index\":\"cli_cursor_rows\"", "");
        assertThat(unnamed).isNotEqualTo(saved);
        Files.writeString(cursor(), unnamed);
        assertThat(page(ROWS, "--pages", "100").out().lines())
                .containsExactlyElementsOf(numbers(25).subList(4, 25));
    }

    @Test
    void theFileIsPrivateAndBelongsToOneQuery() throws IOException {
        page(ROWS, "-u", "me:hunter2");
        assertThat(cursor()).content().startsWith("{\"crossq-cursor\":1").doesNotContain("hunter2");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(cursor())))
                .isEqualTo("rw-------");
        Cli.Outcome other = page(ROWS + ", colour");
        assertThat(other.status()).isEqualTo(2);
        assertThat(other.err()).contains("different query", "--restart");
        assertThat(page(ROWS, "--restart", "--pages", "100").out().lines()).hasSize(26);
        assertNoSnapshots("cli_cursor_rows");
    }

    @Test
    void anotherFileIsNeverTakenForACursor() throws IOException {
        Files.writeString(cursor(), "my notes");
        assertThat(page(ROWS, "--restart").status()).isEqualTo(2);
        assertThat(cursor()).hasContent("my notes");
    }

    @Test
    void anExpiredCursorIsAnErrorThatNamesRestart() {
        page(ROWS, "--keep-alive", "17m");
        ArrayNode ours = Json.array();
        for (JsonNode pit : TestCluster.MAIN
                .admin()
                .send("GET", "/_search/point_in_time/_all", null)
                .path("pits")) {
            if (pit.path("keep_alive").asLong() == Duration.ofMinutes(17).toMillis()) {
                ours.add(pit.path("pit_id"));
            }
        }
        TestCluster.MAIN.admin().send("DELETE", "/_search/point_in_time", Json.text(Json.object("pit_id", ours)));
        Cli.Outcome expired = page(ROWS);
        assertThat(expired.status()).isEqualTo(3);
        assertThat(expired.out()).isEmpty();
        assertThat(expired.err()).contains("--restart");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anExportThatWasKilledResumesToTheSameRows(boolean forcibly) throws Exception {
        Path out = folder.resolve("out.csv");
        String[] export = {
            "-q",
            "source=cli_cursor_large | fields n",
            "--cursor",
            cursor().toString(),
            "-o",
            out.toString(),
            "--page-size"
        };
        Function<String, String[]> withPage =
                size -> Stream.concat(Stream.of(export), Stream.of(size)).toArray(String[]::new);
        Process killed = process(withPage.apply("1")).start();
        await(() -> Files.exists(cursor()), () -> "no cursor was written");
        (forcibly ? killed.destroyForcibly() : terminated(killed)).waitFor();
        assertThat(out).doesNotExist();
        Files.writeString(folder.resolve("out.csv.part"), "half a ro", StandardOpenOption.APPEND);

        assertThat(run(withPage.apply("500"))).isEqualTo(new Cli.Outcome(0, "", ""));
        assertThat(out).hasContent("n\n" + String.join("\n", numbers(3000)));
        assertThat(folder.toFile().list()).containsExactly("out.csv");
        assertNoSnapshots("cli_cursor_large");
    }
}
