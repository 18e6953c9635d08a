package dev.crossq.tests.cli;

import static dev.crossq.tests.cli.Fixtures.onMain;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.cli.Main;
import dev.crossq.tests.harness.Cli;
import dev.crossq.tests.harness.Index;
import dev.crossq.tests.harness.TestCluster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Backslash commands in scripts, and the subcommands. */
class CommandsTest {
    @TempDir
    Path folder;

    @BeforeAll
    static void load() {
        new Index("cli_commands_events")
                .alias("cli_commands_alias")
                .fields("{\"@timestamp\": \"date\", \"n\": \"long\"}")
                .generate(4, "{\"@timestamp\": \"2026-03-01T1${i}:00:00Z\", \"n\": ${i}}")
                .load(TestCluster.MAIN);
        new Index("cli_commands_empty").load(TestCluster.MAIN);
    }

    private Cli.Outcome crossq(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(
                List.of(arguments),
                Map.of("XDG_CONFIG_HOME", folder.toString()),
                InputStream.nullInputStream(),
                out,
                err);
        return new Cli.Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    @Test
    void aScriptRunsItsBackslashLines() {
        Path file = folder.resolve("out.json");
        String script = """
                \\f raw
                \\source cli_commands_events
                  \\since 2026-03-01 12:00
                \\param least 3
                stats count()
                \\o %s
                where n >= $least | fields n;
                SELECT 'a
                \\\\q' AS text; \\q
                SELECT 1;
                """.formatted(file);
        assertThat(Cli.pipe(script.replace("\n", "\r\n"), onMain())).isEqualTo(new Cli.Outcome(0, "2\na\n\\q\n", ""));
        assertThat(file).hasContent("[\n{\"n\":3}\n]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            \\sinse 1h     | line 2: unknown command
            \\since soon   | is not a time
            \\watch        | works only in the shell
            \\i SELF       | nested more than 16 deep
            """)
    void aWrongCommandStopsTheScript(String line, String message) throws IOException {
        Path script = folder.resolve("script");
        Files.writeString(script, "\n" + line.replace("SELF", script.toString()) + "\nSELECT 1");
        Cli.Outcome outcome = crossq("--file", script.toString());
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains(message);
    }

    @Test
    void indicesAreListedWithTheirDocumentsAndTimes() {
        assertThat(crossq(onMain("-f", "csv", "--since", "1h", "-q", "\\dt cli_commands_*"))
                        .out())
                .isEqualTo("""
                TABLE_NAME,TABLE_TYPE,DOCUMENTS,EARLIEST,LATEST
                cli_commands_alias,ALIAS,4,2026-03-01T10:00:00Z,2026-03-01T13:00:00Z
                cli_commands_empty,BASE TABLE,0,,
                cli_commands_events,BASE TABLE,4,2026-03-01T10:00:00Z,2026-03-01T13:00:00Z
                """);
    }

    @Test
    void fieldsAreSummedUpForTheLastSourceInTheTimeRange() {
        String script = "source=cli_commands_events | head 0;\n\\since 2026-03-01 11:00\n\\fields n";
        assertThat(crossq(onMain("-f", "csv", "--no-header", "-q", script)).out())
                .startsWith("n,3,3,")
                .hasLineCount(1);
    }

    @Test
    void aSavedQueryRunsWithParameters() {
        assertThat(crossq("-q", "\\ns below source=cli_commands_events | where n < $most | stats count()")
                        .status())
                .isZero();
        assertThat(crossq("run").out()).startsWith("below  source=cli_commands_events");
        assertThat(crossq(onMain("run", "below", "most=3", "-f", "raw"))).isEqualTo(new Cli.Outcome(0, "3\n", ""));
        assertThat(crossq("run", "belwo").err()).contains("did you mean 'below'?");
    }

    @Test
    void profilesAreListedWithoutTheirSecrets() throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("crossq")).resolve("config.yaml"), """
                default-profile: b
                profiles:
                  a: {endpoint: "https://me:hunter2@a.invalid", source: logs-*}
                  b: {endpoint: b.invalid, user: me, password-command: exit 1}
                """);
        assertThat(crossq("profiles", "-f", "csv"))
                .isEqualTo(new Cli.Outcome(
                        0,
                        "profile,endpoint,source,active\na,https://a.invalid,logs-*,false\nb,b.invalid,,true\n",
                        ""));
    }

    @Test
    void helpIsThereOutsideTheShell() {
        assertThat(crossq("help", "stats").out()).startsWith("stats ").contains("Example:");
        assertThat(crossq("help", "since").out()).contains("time");
        assertThat(crossq("help").out()).contains("Commands:", "profiles");
        assertThat(crossq("help", "stast").status()).isEqualTo(2);
    }

    @Test
    void aFailedCheckShowsTheColumnsThatMatter() {
        String wide = IntStream.range(0, 200)
                .mapToObj(i -> "repeat('x', 500) AS c" + i)
                .collect(Collectors.joining(", "));
        Cli.Outcome outcome = crossq("-q", "SELECT " + wide + ", 7 AS errors", "--assert", "errors = 0");
        assertThat(outcome.err()).contains("errors |", "7 |", "more columns").hasSizeLessThan(1000);
    }
}
