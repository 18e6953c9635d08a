package dev.crossq.tests.cli;

import static dev.crossq.tests.cli.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.cli.Main;
import dev.crossq.tests.harness.Cli;
import dev.crossq.tests.harness.TestCluster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptingTest {
    private static final String ROWS = "source=cli_scripting_rows | sort n | fields n";

    @TempDir
    Path folder;

    @BeforeAll
    static void loadRows() {
        load("cli_scripting_rows", 25, TestCluster.MAIN);
    }

    @Test
    void aScriptStopsAtItsFirstErrorUnlessToldToGoOn() throws IOException {
        Path script = Files.writeString(
                folder.resolve("a.ppl"),
                "\uFEFF// one\r\nSELECT 'a;b' AS s;\r\n\r\nsource=cli_scripting_rows\r\n| fields colur;\r\nSELECT 2 AS n");
        Cli.Outcome stopped = run("--file", script.toString(), "-f", "csv");
        assertThat(stopped.status()).isEqualTo(2);
        assertThat(stopped.out()).isEqualTo("s\na;b\n");
        assertThat(stopped.err())
                .contains("a.ppl, line 5:10", "| fields colur\n           ^^^^^", "did you mean 'colour'?");
        Cli.Outcome kept = run("--file", script.toString(), "-f", "csv", "--keep-going");
        assertThat(kept.status()).isEqualTo(2);
        assertThat(kept.out()).isEqualTo("s\na;b\nn\n2\n");
    }

    @Test
    void aParameterIsAValueAndNeverQueryText() {
        String count = "source=cli_scripting_rows | where colour = $c and n < $n | stats count()";
        assertThat(run("-q", count, "--param", "c=grün", "--param", "n=10", "-f", "csv", "--no-header")
                        .out())
                .isEqualTo("3\n");
        assertThat(run("-q", count, "--param", "c=x' or '1'='1", "--param", "n=10", "-f", "csv", "--no-header")
                        .out())
                .isEqualTo("0\n");
    }

    @Test
    void aFileIsReplacedOnlyByAWholeAnswer() throws IOException {
        Path file = Files.writeString(folder.resolve("out.csv.gz"), "old");
        assertThat(run("-q", ROWS, "-q", "source=cli_scripting_missing", "-o", file.toString())
                        .status())
                .isEqualTo(2);
        assertThat(run("-q", ROWS, "--expect-rows", "1", "-o", file.toString()).status())
                .isEqualTo(1);
        assertThat(run("-q", ROWS, "--explain", "-o", file.toString()).out()).contains("cli_scripting_rows");
        assertThat(file).hasContent("old");
        assertThat(run("-q", ROWS + " | head 2", "-o", file.toString())).isEqualTo(new Cli.Outcome(0, "", ""));
        try (InputStream text = new GZIPInputStream(Files.newInputStream(file))) {
            assertThat(text).hasContent("n\n0\n1\n");
        }
        assertThat(folder.toFile().list()).containsExactly("out.csv.gz");
    }

    @Test
    void parquetIsReadBack() {
        Path file = folder.resolve("rows.parquet");
        assertThat(run("-q", ROWS, "--assert", "n < 25", "-o", file.toString())).isEqualTo(new Cli.Outcome(0, "", ""));
        assertThat(Cli.run("-q", "SELECT * FROM '" + file + "'", "-f", "csv", "--no-header")
                        .out()
                        .lines())
                .containsExactlyElementsOf(numbers(25));
        assertThat(folder.toFile().list()).containsExactly("rows.parquet");
    }

    @Test
    void expectationsJudgeTheWholeAnswer() {
        assertThat(run("-q", ROWS, "--expect-rows", ">24", "--assert", "n >= 0", "--page-size", "4")
                        .status())
                .isZero();
        Cli.Outcome failed =
                run("-q", ROWS, "--expect-rows", "<25", "--assert", "n < 23", "--page-size", "4", "-f", "csv");
        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.out().lines()).hasSize(26).contains("24");
        assertThat(failed.err())
                .contains("expected fewer than 25 rows, got 25", "n < 23 is not true on 2 of 25 rows", "| 24 |");
        assertThat(run("-q", ROWS + " | where n < 0", "--assert", "n > 0").status())
                .isEqualTo(1);
        assertThat(run("-q", ROWS, "--assert", "n / 0 > 0").status()).isEqualTo(1);
        assertThat(run("-q", ROWS, "--assert", "m > 0").status()).isEqualTo(2);
        assertThat(run("--expect-rows", "0").status()).isEqualTo(2);
    }

    @Test
    void waitingOutlastsAMissingIndexAndShowsOnlyTheLastTry() throws Exception {
        TestCluster.MAIN.admin().call("DELETE", "/cli_scripting_late", null);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        List<String> arguments = List.of(onMain(
                "-q", "source=cli_scripting_late | fields n", "--expect-rows", "2", "--wait", "2m", "-f", "csv"));
        Future<Integer> status = CompletableFuture.supplyAsync(() -> Main.run(
                arguments, Map.of("XDG_CONFIG_HOME", folder.toString()), InputStream.nullInputStream(), out, err));
        for (String reason : List.of("cli_scripting_late", "got 1")) {
            await(
                    () -> err.toString(StandardCharsets.UTF_8).contains(reason),
                    () -> err.toString(StandardCharsets.UTF_8));
            TestCluster.MAIN.admin().send("POST", "/cli_scripting_late/_doc?refresh=true", "{\"n\": 7}");
        }
        assertThat(status.get()).isZero();
        assertThat(out.toString(StandardCharsets.UTF_8)).isEqualTo("n\n7\n7\n");
        assertThat(run("-q", "source=x | wehre", "--wait", "1h").status()).isEqualTo(2);
    }

    @Test
    void tooManyDocumentsForLocalWorkAreRefusedButNotForAnExport() {
        Cli.Outcome refused =
                run("-q", "source=cli_scripting_rows | stats sum(n)", "--no-pushdown", "--max-fetch", "5");
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("--max-fetch");
        assertThat(run("-q", "source=cli_scripting_rows", "--max-fetch", "5", "--expect-rows", "25")
                        .status())
                .isZero();
    }

    @Test
    void verboseShowsRequestsAndNoSecret() {
        assertThat(run("-q", ROWS, "--verbose", "-u", "me:hunter2").err())
                .contains("_search")
                .doesNotContain("hunter2");
    }
}
