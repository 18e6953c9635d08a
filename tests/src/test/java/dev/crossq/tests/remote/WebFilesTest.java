package dev.crossq.tests.remote;

import static dev.crossq.tests.remote.FileServer.answer;
import static dev.crossq.tests.remote.FileServer.range;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.tests.harness.Cli;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files on web servers, good and bad. */
class WebFilesTest {
    private static final String SUMS = " | stats sum(c3) as a, sum(c11) as b";
    private static final String SECRET = "s3cretS1gnature";

    @TempDir
    static Path folder;

    private static Path local;
    private static String sums;

    private final FileServer server = new FileServer();
    private final String url = server.url("/wide.parquet");

    WebFilesTest() {
        server.files.put("/wide.parquet", Duck.WIDE);
    }

    @BeforeAll
    static void readLocally() throws IOException {
        local = Files.write(folder.resolve("wide.parquet"), Duck.WIDE);
        sums = output(local.toString(), SUMS);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void twoOfTwentyColumnsMoveUnderFifteenPercentOfTheFile() {
        assertThat(output(url, SUMS)).isEqualTo(sums);
        assertThat(server.sent.get()).isBetween(Duck.WIDE.length / 10L, Duck.WIDE.length * 15L / 100);
    }

    @Test
    void aLimitFetchesTheFirstRowGroup() {
        assertThat(output(url, " | head 3")).isEqualTo(output(local.toString(), " | head 3"));
        assertThat(server.sent.get()).isLessThan(Duck.WIDE.length / 4L);
        assertThat(server.requests).hasSize(2);
    }

    @Test
    void aCountNeedsOnlyTheFooter() {
        assertThat(output(url, " | stats count() as n")).containsOnlyOnce("51200");
        assertThat(server.requests).hasSize(1);
    }

    @Test
    void aFileMayBeReadTwiceInAStatement() {
        String query = " | head 2 | fields c1 | append [ source=\"FILE\" | stats max(c1) as c1, max(c2) as c2 ]";
        assertThat(output(url, query.replace("FILE", url)))
                .isEqualTo(output(local.toString(), query.replace("FILE", local.toString())));
    }

    @Test
    void rangesAreFetchedInParallel() {
        CountDownLatch together = new CountDownLatch(4);
        server.fault = exchange -> {
            if (range(exchange).startsWith("bytes=-")) {
                return false;
            }
            together.countDown();
            return !await(together) && answer(exchange, 400, "");
        };
        assertThat(output(url, SUMS)).isEqualTo(sums);
    }

    @Test
    void aServerMayIgnoreRanges() {
        server.fault = exchange -> server.serve(exchange, null, 1);
        assertThat(output(url, SUMS)).isEqualTo(sums);
        assertThat(server.requests).hasSize(2);
    }

    @Test
    void aServerMayStopGivingRanges() {
        server.fault = exchange -> server.requests.size() > 3 && server.serve(exchange, null, 1);
        assertThat(output(url, SUMS)).isEqualTo(sums);
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 416, 501})
    void aServerMayRefuseRangesFromTheEnd(int status) {
        server.fault = exchange -> range(exchange).startsWith("bytes=-")
                && (status == 200 ? server.serve(exchange, null, 0) : answer(exchange, status, ""));
        assertThat(output(url, SUMS)).isEqualTo(sums);
        assertThat(server.sent.get()).isLessThan(Duck.WIDE.length * 15L / 100);
    }

    @Test
    void aServerMayGiveLessThanIsAskedFor() {
        server.fault = exchange -> {
            String[] ends = range(exchange).split("[=-]", -1);
            return !ends[1].isEmpty()
                    && server.serve(
                            exchange,
                            "bytes=" + ends[1] + "-"
                                    + Math.min(Long.parseLong(ends[2]), Long.parseLong(ends[1]) + 30_000),
                            1);
        };
        assertThat(output(url, SUMS)).isEqualTo(sums);
    }

    @Test
    void contentEncodingsAreUndone() throws IOException {
        server.files.put("/small.parquet", gzip(Duck.parquet("SELECT 7 AS n")));
        server.files.put("/t.csv", gzip("n\n7\n".getBytes(StandardCharsets.UTF_8)));
        server.files.put("/t.csv.gz", server.files.get("/t.csv"));
        assertThat(output(server.url("/t.csv.gz"), "")).isEqualToIgnoringWhitespace("n 7");
        for (String encoding : List.of("gzip", "br")) {
            server.fault = exchange -> {
                exchange.getResponseHeaders().set("Content-Encoding", encoding);
                return false;
            };
            for (String path : List.of("/small.parquet", "/t.csv", "/t.csv.gz")) {
                if (encoding.equals("gzip")) {
                    assertThat(output(server.url(path), "")).isEqualToIgnoringWhitespace("n 7");
                } else {
                    assertFails(run(server.url(path), ""), 3, path, "Content-Encoding br");
                }
            }
        }
    }

    @Test
    void aLargeTextFileComesInPieces() {
        server.files.put(
                "/big.csv",
                ("n,text\n" + ("1," + "x".repeat(997) + "\n").repeat(20_000)).getBytes(StandardCharsets.UTF_8));
        assertThat(output(server.url("/big.csv"), " | stats sum(n) as n")).contains("20000");
        assertThat(server.requests).hasSize(3);
    }

    @Test
    void aRedirectIsFollowedOnceAndAgainWhenItsTargetExpires() {
        try (FileServer front = new FileServer()) {
            front.fault = exchange -> answer(
                    exchange, 302, "", "Location", url + "?ticket=" + (front.requests.size() == 1 ? "old" : "new"));
            server.fault = exchange -> server.requests.size() > 1
                    && exchange.getRequestURI().getQuery().endsWith("old")
                    && answer(exchange, 403, "");
            assertThat(output(front.url("/latest.parquet"), SUMS)).isEqualTo(sums);
            server.fault = exchange -> false;
            int before = front.requests.size();
            assertThat(output(front.url("/latest.parquet"), SUMS)).isEqualTo(sums);
            assertThat(front.requests).hasSize(before + 1);
        }
    }

    @Test
    void aPasswordInTheUrlGoesToItsOwnHostOnly() {
        try (FileServer front = new FileServer()) {
            front.fault = exchange -> answer(exchange, 307, "", "Location", url);
            assertThat(output(front.url("/f.parquet").replace("://", "://ann:pw@"), SUMS))
                    .isEqualTo(sums);
            assertThat(front.requests)
                    .allMatch(request ->
                            "Basic YW5uOnB3".equals(request.getRequestHeaders().getFirst("Authorization")));
            assertThat(server.requests)
                    .noneMatch(request -> request.getRequestHeaders().containsKey("Authorization"));
        }
    }

    @Test
    void clusterCredentialsStayAwayEvenFromTheClustersOwnHost() {
        assertThat(run(url, SUMS, "-e", server.url(""), "-u", "ann:" + SECRET).out())
                .isEqualTo(sums);
        assertThat(server.requests)
                .noneMatch(request -> request.getRequestHeaders().containsKey("Authorization"));
    }

    @Test
    void aSignedUrlIsSentAsItIsAndNeverShown() {
        String query = "X-Amz-Credential=a%2Fb&format=.csv&X-Amz-Signature=" + SECRET;
        String signed = url.replace("://", "://ann:" + SECRET + "@") + "?" + query;
        assertThat(output(signed, SUMS)).isEqualTo(sums);
        assertThat(server.requests)
                .allMatch(request -> query.equals(request.getRequestURI().getRawQuery()));
        assertThat(run(signed, SUMS, "--verbose").toString()).contains("bytes=").doesNotContain(SECRET);
        assertThat(run(signed, SUMS, "--explain").toString())
                .contains("wide.parquet")
                .doesNotContain(SECRET);
        assertFails(run(signed, " | fields nothing"), 2, "nothing");
        assertFails(run(signed, " | where ("), 2, "line 1");
        assertFails(run(signed.replace(".parquet", ".xlsx"), ""), 2, "cannot tell the format");
        server.fault = exchange -> answer(
                exchange,
                403,
                "<Error><Code>AccessDenied</Code><Message>Bad " + exchange.getRequestURI() + "</Message></Error>");
        assertFails(run(signed, SUMS), 3, url, "403 AccessDenied", "expired");
    }

    @Test
    void aUrlMayBeTypedWithSpacesAndAccents() {
        server.files.put("/day=5 May/é [1] 100%.parquet", Duck.WIDE);
        assertThat(output(server.url("/day=5%20May/é [1] 100%.parquet#top"), " | head 1 | fields day"))
                .contains("5 May");
    }

    @Test
    void passingFaultsAreRetried() {
        AtomicInteger count = new AtomicInteger();
        server.fault = exchange -> switch (count.incrementAndGet()) {
            case 1, 5 -> server.serve(exchange, range(exchange), 0.5);
            case 2 -> answer(exchange, 500, "");
            case 6 -> answer(exchange, 429, "");
            default -> false;
        };
        assertThat(output(url, SUMS)).isEqualTo(sums);
    }

    @Test
    void aConnectionThatKeepsDroppingIsAnError() {
        server.fault = exchange -> server.requests.size() > 1 && server.serve(exchange, range(exchange), 0.5);
        assertFails(run(url, SUMS), 3, url, "lost the connection");
    }

    @Test
    void aSilentServerTimesOut() {
        server.fault = exchange -> await(new CountDownLatch(1));
        assertFails(run(url, SUMS, "--timeout", "200ms"), 3, url, "timed out");
        assertFails(run(url, SUMS, "--deadline", "200ms"), 3, "deadline");
    }

    @Test
    void aFileThatChangesMidReadIsAnError() {
        server.fault = exchange -> {
            server.files.put("/wide.parquet", Duck.WIDE.clone());
            return false;
        };
        assertFails(run(url, SUMS), 3, url, "changed while");
        server.fault = exchange -> {
            exchange.getResponseHeaders()
                    .set("Last-Modified", "Mon, 05 Jan 2026 10:00:" + (10 + server.requests.size()) + " GMT");
            return false;
        };
        assertFails(run(url, SUMS), 3, url, "changed while");
    }

    @Test
    void aBadFileIsNamedWithTheCause() {
        byte[] damaged = Duck.WIDE.clone();
        Arrays.fill(damaged, 4, 1_000_000, (byte) 0x7f);
        server.files.putAll(Map.of(
                "/empty.parquet",
                new byte[0],
                "/cut.parquet",
                Arrays.copyOf(Duck.WIDE, 500_000),
                "/damaged.parquet",
                damaged,
                "/page.parquet",
                "<html>Sign in</html>".getBytes(StandardCharsets.UTF_8)));
        Map.of(
                        "/none.parquet",
                        "no such file",
                        "/none.csv",
                        "no such file",
                        "/*.parquet",
                        "cannot list",
                        "/empty.parquet",
                        "is empty",
                        "/cut.parquet",
                        "cut short",
                        "/damaged.parquet",
                        "damaged",
                        "/page.parquet",
                        "not a Parquet file")
                .forEach((path, cause) -> assertFails(run(server.url(path), SUMS), 2, server.url(path), cause));
    }

    private static boolean await(CountDownLatch latch) {
        try {
            return latch.await(20, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            return false;
        }
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    private static Cli.Outcome run(String location, String rest, String... flags) {
        return Cli.run(
                Stream.concat(Stream.of("-f", "csv", "-q", "source=\"" + location + "\"" + rest), Stream.of(flags))
                        .toArray(String[]::new));
    }

    private static String output(String location, String rest) {
        Cli.Outcome outcome = run(location, rest);
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return outcome.out();
    }

    private static void assertFails(Cli.Outcome outcome, int status, String... words) {
        assertThat(outcome.err()).contains("error:").contains(words).doesNotContain(SECRET, "crossq-");
        assertThat(outcome.status()).as(outcome.err()).isEqualTo(status);
    }
}
