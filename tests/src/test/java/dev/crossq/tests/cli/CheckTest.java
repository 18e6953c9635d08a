package dev.crossq.tests.cli;

import static dev.crossq.tests.cli.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.tests.harness.Cli;
import dev.crossq.tests.harness.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xml.sax.InputSource;

class CheckTest {
    private static final String PASSES = """
            params: {least: 0}
            checks:
              - name: rows <arrive>
                query: source=cli_check_rows | where n >= $least
                expect-rows: 6
                assert: [n < 6, colour != 'pink']
                deadline: 1m
            """;
    private static final String FAILS = """
              - name: all red
                query: SELECT n, colour FROM cli_check_rows
                assert: colour = 'red'
            """;
    private static final String WRONG = """
              - name: wrong
                query: source=cli_check_rows | fields colur
            """;
    private static final String BROKEN = """
              - name: broken
                profile: broken
                query: source=cli_check_rows
            """;

    @TempDir
    Path folder;

    @BeforeAll
    static void loadRows() {
        load("cli_check_rows", 6, TestCluster.MAIN);
    }

    private Cli.Outcome check(String checks, String... flags) throws IOException {
        Path file = Files.writeString(folder.resolve("checks.yaml"), checks);
        return run(Stream.concat(
                        Stream.of(
                                "check",
                                file.toString(),
                                "--junit",
                                folder.resolve("reports/junit.xml").toString()),
                        Stream.of(flags))
                .toArray(String[]::new));
    }

    private String report(String xpath) throws Exception {
        return XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                        xpath,
                        new InputSource(
                                folder.resolve("reports/junit.xml").toUri().toString()));
    }

    @Test
    void passingChecksExitZeroAndAFlagBeatsTheFilesParameter() throws Exception {
        Cli.Outcome outcome = check(PASSES);
        assertThat(outcome.status()).isZero();
        assertThat(outcome.out())
                .startsWith("ok    rows <arrive> (6 rows, ")
                .endsWith("1 passed, 0 failed, 0 errors\n");
        assertThat(report("//testcase[not(*)]/@name")).isEqualTo("rows <arrive>");
        assertThat(check(PASSES, "--param", "least=3").out()).contains("expected 6 rows, got 3");
    }

    @Test
    void aFailureShowsTheOffendingRows() throws Exception {
        Cli.Outcome outcome = check(PASSES + FAILS);
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out())
                .contains("FAIL  all red", "is not true on 4 of 6 rows", "| 1 | grün   |")
                .doesNotContain("| 0 | red");
        assertThat(report("//failure")).contains("grün");
    }

    @Test
    void aBrokenClusterBeatsAWrongQueryWhichBeatsAFailure() throws Exception {
        assertThat(check(PASSES + WRONG + FAILS).status()).isEqualTo(2);
        Path config = Files.writeString(
                folder.resolve("config.yaml"),
                "profiles: {broken: {endpoint: 'https://"
                        + TestCluster.MAIN.endpoint().getAuthority() + "', timeout: 2s}}");
        assertThat(check(PASSES + BROKEN + WRONG + FAILS, "-c", config.toString())
                        .status())
                .isEqualTo(3);
        assertThat(report("concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors)"))
                .isEqualTo("412");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            checks:                                            | there are no checks
            checks:~- name: a~  query: b~  asert: c            | line 4: unknown key 'asert'
            checks:~- name: a~  query: b~  expect-rows: >1     | line 4: expect-rows has no value
            checks:~- name: a~  query: b~  expect-rows: >0     | line 4: not valid YAML
            checks:~- name: a~  query: b~  expect-rows: some   | line 4: expect-rows: expected a number of rows
            checks:~- name: a                                  | line 2: this check has no query
            """)
    void aMistakeInTheFileIsReportedToo(String checks, String message) throws Exception {
        Cli.Outcome outcome = check(checks.replace('~', '\n'));
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains(message);
        assertThat(report("//error/@message")).contains(message);
    }

    @Test
    void aChecksFileIsNeverTakenForTheReport() throws IOException {
        Path file = Files.writeString(folder.resolve("checks.yaml"), PASSES);
        assertThat(run("check", "--junit", file.toString()).status()).isEqualTo(2);
        assertThat(file).hasContent(PASSES);
    }

    @Test
    void aMistakeInTheFlagsIsReportedToo() throws Exception {
        assertThat(check(PASSES, "--wiat", "1m").status()).isEqualTo(2);
        assertThat(report("//error")).contains("did you mean '--wait'");
    }
}
