package dev.crossq.tests.fault;

import static dev.crossq.tests.harness.TestCluster.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.tests.harness.Cli;
import dev.crossq.tests.harness.Index;
import dev.crossq.tests.harness.Relay;
import dev.crossq.tests.harness.TestCluster;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers and proxies that do not allow everything. */
class RestrictionsTest {
    private static final String SOURCE = "source=restricted_rows | ";

    @BeforeAll
    static void load() {
        new Index("restricted_rows")
                .settings("{\"max_result_window\": 50}")
                .fields(
                        "{\"n\": \"long\", \"k\": {\"type\": \"keyword\", \"normalizer\": \"lowercase\"}, \"day\": {\"type\": \"date\", \"format\": \"dd/MM/yyyy HH:mm\"}}")
                .generate(120, "{\"n\": ${i}, \"k\": \"K${i%3}\", \"day\": \"02/03/202${i%2} 10:00\"}")
                .load(MAIN, ES8);
    }

    private static Cli.Outcome run(Relay relay, String query, String... flags) {
        return Cli.run(Stream.concat(
                        Stream.of("-e", relay.endpoint().toString(), "-f", "csv", "--no-header", "-q", query),
                        Stream.of(flags))
                .toArray(String[]::new));
    }

    private static void assertSameAnswer(Relay relay, TestCluster cluster, String stages) {
        Cli.Outcome direct =
                Cli.run("-e", cluster.endpoint().toString(), "-f", "csv", "--no-header", "-q", SOURCE + stages);
        assertThat(direct.out()).isNotEmpty();
        assertThat(run(relay, SOURCE + stages)).as(stages).isEqualTo(direct);
    }

    @ParameterizedTest
    @EnumSource(names = {"MAIN", "ES8"})
    void withoutMappingsFieldCapabilitiesServe(TestCluster cluster) throws IOException {
        try (Relay relay = Relay.refusing(
                cluster, request -> request.matches("GET /restricted_rows(/_mapping)?\\?.*"), 403, "{}")) {
            for (String stages : List.of(
                    "sort n", "where k = 'k1' and day > '2021-01-01' | stats sum(n)", "stats count() by k, day")) {
                assertSameAnswer(relay, cluster, stages);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 403, 404, 405})
    void withoutPointsInTimeOneRequestStillWorks(int status) throws IOException {
        try (Relay relay = Relay.refusing(
                MAIN, request -> request.matches(".*/(_pit|point_in_time).*"), status, "no such endpoint")) {
            assertSameAnswer(relay, MAIN, "stats count() by n");
            assertSameAnswer(relay, MAIN, "sort - n | head 50");
            assertThat(run(relay, SOURCE + "where n < 40", "--expect-rows", "40")
                            .status())
                    .isZero();
            // Pages of groups need none, since it can be proved that the documents did not change between them.
            assertThat(run(relay, SOURCE + "stats count() by n", "--page-size", "10")
                            .out())
                    .isEqualTo(run(relay, SOURCE + "stats count() by n").out());
            assertSameAnswer(relay, MAIN, "where n < 40 | eventstats max(n) as m by k | sort n");
            Cli.Outcome longer = run(relay, SOURCE + "fields n", "--page-size", "10");
            assertThat(longer.status()).isEqualTo(3);
            assertThat(longer.out()).isEmpty();
            assertThat(longer.err())
                    .contains(
                            "needs a point in time",
                            status == 403 ? "refused POST" : "OpenSearch 2.4 or Elasticsearch 7.12");
        }
    }

    @ParameterizedTest
    @CsvSource({"MAIN, 403", "ES8, 404"})
    void aPointInTimeThatCannotBeClosedIsReported(TestCluster cluster, int status) throws IOException {
        try (Relay relay = Relay.of(cluster, (request, pass) -> {
            Relay.Reply reply = pass.apply(request);
            return request.startsWith("DELETE") ? new Relay.Reply(status, "not here") : reply;
        })) {
            Cli.Outcome outcome = run(relay, SOURCE + "fields n");
            assertThat(outcome.status()).isZero();
            assertThat(outcome.out()).hasLineCount(120);
            assertThat(outcome.err())
                    .contains("could not be closed", "HTTP " + status)
                    .hasLineCount(1);
        }
    }

    @Test
    void withoutPointsInTimeAnyNumberOfGroupsIsRead() throws IOException {
        new Index("restricted_groups")
                .fields("{\"n\": \"long\"}")
                .generate(12_000, "{\"n\": ${i}}")
                .load(MAIN);
        try (Relay relay = Relay.refusing(
                MAIN, request -> request.matches(".*/(_pit|point_in_time).*"), 400, "no such endpoint")) {
            for (int groups : List.of(5000, 10_000, 12_000)) {
                Cli.Outcome outcome =
                        run(relay, "source=restricted_groups | where n < " + groups + " | stats count() by n");
                assertThat(outcome.out()).as(outcome.err()).hasLineCount(groups);
            }
        }
    }

    /** The setting holds for a whole cluster, so a proxy refuses in its place. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "where items.n = 7",
                "where code = 7",
                "where code > 6 and code < 8 | sort code",
                "stats count() by code | where code = 7"
            })
    void withoutExpensiveQueriesNestedAndRuntimeFieldsAreTestedLocally(String stages) throws IOException {
        new Index("restricted_costly")
                .mappings("{\"runtime\": {\"code\": {\"type\": \"long\"}}}")
                .fields("{\"items\": {\"type\": \"nested\", \"properties\": {\"n\": {\"type\": \"long\"}}}}")
                .generate(10, "{\"code\": ${i}, \"items\": [{\"n\": ${i}}, {\"n\": 100}]}")
                .load(ES8);
        try (Relay relay = Relay.refusing(
                ES8,
                request -> request.matches(
                        ".*(\"nested\":|\"(term|terms|range)\":\\{\"code\"|\"exists\":\\{\"field\":\"code\").*"),
                400,
                "{\"error\": {\"reason\": \"cannot be executed when 'search.allow_expensive_queries' is set to false\"}}")) {
            assertThat(run(relay, "source=restricted_costly | " + stages + " | fields code"))
                    .isEqualTo(new Cli.Outcome(0, "7\n", ""));
        }
    }

    @Test
    void pagesShrinkUntilTheBreakerLetsThemThrough() throws IOException {
        try (Relay relay = Relay.refusing(
                MAIN,
                request -> request.matches(".*\"size\":([3-9]\\d|\\d{3,})\\b.*"),
                429,
                "{\"error\": {\"type\": \"circuit_breaking_exception\", \"reason\": \"too large\"}}")) {
            assertSameAnswer(relay, MAIN, "fields n");
            assertSameAnswer(relay, MAIN, "stats count() by n");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 403})
    void aPageOfHtmlIsOneLine(int status) throws IOException {
        try (Relay relay = Relay.refusing(
                MAIN, request -> true, status, "<html>\n<title>Sign in</title>\n<body>\n</body></html>")) {
            Cli.Outcome outcome = run(relay, SOURCE + "head 1");
            assertThat(outcome.status()).isEqualTo(3);
            assertThat(outcome.err()).contains("Sign in").doesNotContain("<").hasLineCount(1);
        }
    }

    @Test
    void aDirectClusterThatDiesBetweenPagesOfGroupsIsAnErrorOrElseAWarning() throws IOException {
        try (Relay relay = Relay.refusing(ES8, request -> request.contains("\"after\":"), 500, "gone")) {
            String[] strict = {
                "-e",
                MAIN.endpoint().toString(),
                "--cluster",
                "es=" + relay.endpoint(),
                "--page-size",
                "10",
                "-f",
                "csv",
                "--no-header",
                "-q",
                "source=restricted_rows, es:restricted_rows | stats count() by n"
            };
            assertThat(Cli.run(strict).status()).isEqualTo(3);
            Cli.Outcome lenient = Cli.run(Stream.concat(Stream.of(strict), Stream.of("--allow-partial"))
                    .toArray(String[]::new));
            assertThat(lenient.status()).isEqualTo(4);
            assertThat(lenient.out()).hasLineCount(120).contains("1,119");
            assertThat(lenient.err()).contains("cluster es stopped answering");
        }
    }

    @Test
    void largeDocumentsAfterSmallOnesFitASmallHeapAndAreSentAtMostTwice() throws IOException {
        int small = 5000;
        String text = "x".repeat(2_000_000);
        new Index("restricted_mixed")
                .mappings("{\"dynamic\": false}")
                .fields("{\"n\": \"long\", \"s\": {\"type\": \"text\", \"index\": false}}")
                .generate(small + 60, i -> "{\"n\": " + i + ", \"s\": \"" + (i < small ? "x" : text) + "\"}")
                .load(MAIN);
        List<Integer> sizes = new CopyOnWriteArrayList<>();
        try (Relay relay = Relay.of(MAIN, (request, pass) -> {
            Relay.Reply reply = pass.apply(request);
            sizes.add(reply.text().length());
            return reply;
        })) {
            Cli.Outcome outcome = Cli.finish(
                    Cli.command(
                            List.of("-Xmx256m"),
                            "-e",
                            relay.endpoint().toString(),
                            "-f",
                            "ndjson",
                            "-o",
                            "/dev/null",
                            "--expect-rows",
                            String.valueOf(small + 60),
                            "-q",
                            "source=restricted_mixed"),
                    "");
            assertThat(outcome.status()).as(outcome.err()).isZero();
        }
        // Nothing foretells the first large page, and the client hangs up on it.
        assertThat(sizes).filteredOn(size -> size > 20_000_000).hasSizeLessThan(2);
        assertThat(sizes.stream()
                        .filter(size -> size <= 20_000_000)
                        .mapToLong(size -> size)
                        .sum())
                .isLessThan(100L * text.length());
    }
}
