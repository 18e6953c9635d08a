package dev.crossq.tests.dist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.crossq.cli.Main;
import dev.crossq.tests.harness.Cli;
import dev.crossq.tests.harness.Index;
import dev.crossq.tests.harness.TestCluster;
import dev.crossq.tests.remote.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive as a user has it: outside the checkout, read-only, in a path with spaces, and behind a link. */
class ArchiveTest {
    private static final Path BUILD = Path.of("../dist/target");
    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    @TempDir
    static Path folder;

    private static Path archive;
    private static Path home;
    private static Path link;
    private static Path user;

    @BeforeAll
    static void install() throws IOException {
        assumeTrue(Files.exists(BUILD.resolve("crossq")), "the archive is made by 'mvn package'");
        try (Stream<Path> files = Files.list(BUILD)) {
            archive = files.filter(file -> file.toString().endsWith(".tar.gz"))
                    .max(Comparator.comparing(file -> file.toFile().lastModified()))
                    .orElseThrow();
        }
        home = Files.createDirectory(folder.resolve("my tools"));
        user = Files.createDirectory(folder.resolve("a user"));
        succeed("tar", "-xzf", archive.toString(), "--strip-components=1", "-C", home.toString());
        succeed("chmod", "-R", "a+rX,a-w", home.toString());
        succeed("chmod", "a+rwx", folder.toString(), user.toString());
        link = Files.createSymbolicLink(folder.resolve("cq"), Path.of("my tools/bin/crossq"));
    }

    @AfterAll
    static void allowCleanUp() {
        if (home != null) {
            succeed("chmod", "-R", "u+w", home.toString());
        }
    }

    @Test
    void queriesAClusterInAnyLocale() {
        new Index("archive_towns")
                .fields("{\"town\": \"keyword\"}")
                .documents("{\"town\": \"Köln\"}\n{\"town\": \"Lyon\"}")
                .load(TestCluster.MAIN);

        Cli.Outcome outcome = run(
                Map.of("LC_ALL", "C"),
                "-e " + TestCluster.MAIN.endpoint() + " -f ndjson -q \"source=archive_towns | where town = 'Köln'\"");
        assertThat(outcome).isEqualTo(new Cli.Outcome(0, "{\"town\":\"Köln\"}\n", ""));
    }

    @Test
    void queriesAParquetFile() throws IOException {
        Files.write(user.resolve("five.parquet"), Duck.parquet("SELECT range AS n FROM range(5)"));
        succeed("chmod", "a+r", user.resolve("five.parquet").toString());
        assertThat(run(Map.of(), "-f ndjson -q \"source='five.parquet' | stats sum(n) as total\""))
                .isEqualTo(new Cli.Outcome(0, "{\"total\":10}\n", ""));
    }

    @Test
    void laterRunsStartFromAClassDataArchiveInTheUsersCache() throws IOException {
        assertThat(run(Map.of(), "--version").status()).isZero();
        Cli.Outcome traced = run(Map.of("CROSSQ_JAVA_OPTS", "-Xshare:on -Xlog:cds"), "--version");
        assertThat(traced.out())
                .contains(user.resolve("crossq").toString(), Main.commandSpec().version()[0]);
        try (Stream<Path> cached = Files.list(user.resolve("crossq"))) {
            assertThat(cached)
                    .singleElement()
                    .satisfies(data -> assertThat(data.resolve("classes.jsa")).exists());
        }
    }

    @Test
    void temporaryFilesGoWhereTmpdirSays() {
        Cli.Outcome outcome = run(Map.of("TMPDIR", home.toString()), "-q \"source='-'\" </dev/null");
        assertThat(outcome.err()).contains("cannot create a temporary folder", home.toString());
    }

    @Test
    void aChosenCollectorReplacesTheDefault() {
        Cli.Outcome outcome = run(Map.of("JAVA_OPTS", "-XX:+UseParallelGC -Xlog:gc"), "--version");
        assertThat(outcome.out()).contains("Using Parallel", "crossq ");
        assertThat(outcome.err()).isEmpty();
    }

    @Test
    void anOldOrMissingJavaIsNamed() throws IOException {
        Path java = Files.createDirectories(folder.resolve("old/bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\necho 'openjdk version \"1.8.0_402\"' >&2\n");
        succeed("chmod", "-R", "a+rx", folder.resolve("old").toString());
        Cli.Outcome old = run(Map.of("JAVA_HOME", folder.resolve("old").toString()), "--version");
        assertThat(old.err()).contains("Java 17 or later is needed", "is Java 8");
        assertThat(old.status()).isEqualTo(3);
        assertThat(run(Map.of("JAVA_HOME", "/nowhere"), "--version").err())
                .contains("Java 17 or later is needed", "/nowhere");
    }

    @Test
    void isSmallAndComplete() throws IOException {
        assertThat(Files.size(archive)).isLessThan(45_000_000);
        assertThat(home.resolve("licenses/THIRD-PARTY.txt")).content().contains("duckdb_jdbc", "picocli");
        assertThat(home.resolve("licenses/jackson-core/META-INF/NOTICE")).exists();
        assertThat(archive.getFileName().toString())
                .startsWith(Main.commandSpec().version()[0].replace(' ', '-') + "-");
        assertThat(home.resolve("share/man/man1/crossq.1")).content().contains("\\-\\-endpoint", "\\-\\-junit");
        assertThat(home.resolve("share/zsh/site-functions/_crossq"))
                .content()
                .contains("--endpoint=[", "--junit=[", ":(ppl sql)");
        assertThat(succeed(
                        "bash",
                        "-c",
                        "source \"$0\"; COMP_WORDS=(crossq --endp) COMP_CWORD=1 COMP_LINE='crossq --endp'; _complete_crossq; echo $COMPREPLY",
                        home.resolve("share/bash-completion/completions/crossq").toString()))
                .isEqualTo("--endpoint\n");
    }

    /** As an ordinary user, since nothing is read-only to root. */
    private static Cli.Outcome run(Map<String, String> variables, String arguments) {
        ProcessBuilder command =
                Cli.isolated(new ProcessBuilder("sh", "-s", link.toString())).directory(user.toFile());
        command.environment().putAll(Map.of("JAVA_HOME", System.getProperty("java.home"), "CROSSQ_CLASS_DATA", "wait"));
        command.environment().replaceAll((name, value) -> name.startsWith("XDG_") ? user.toString() : value);
        command.environment().putAll(variables);
        return Cli.finish(
                command, (ROOT ? "setpriv --reuid=65534 --regid=65534 --clear-groups " : "") + "\"$1\" " + arguments);
    }

    private static String succeed(String... command) {
        Cli.Outcome outcome = Cli.finish(new ProcessBuilder(command), "");
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return outcome.out();
    }
}
