package dev.crossq.ccs.http;

import static dev.crossq.ccs.http.Stub.DROP;
import static dev.crossq.ccs.http.Stub.OK;
import static dev.crossq.ccs.http.Stub.SILENCE;
import static dev.crossq.ccs.http.Stub.error;
import static dev.crossq.ccs.http.Stub.raw;
import static dev.crossq.ccs.http.Stub.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.ClusterException.Kind;
import dev.crossq.ccs.ConnectionSettings;
import dev.crossq.ccs.Credentials;
import dev.crossq.ccs.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What is retried, what is not, and what the user is told. */
class FaultsTest extends WireTest {
    static List<Stub.Response> passingFaults() {
        return List.of(
                error(429, "rejected_execution_exception", "queue full"),
                reply(502, "<html>"),
                reply(503, ""),
                reply(504, "late"),
                reply(403, "{\"message\":\"Request throttled due to too many requests\"}"),
                reply(200, ""),
                DROP,
                raw("HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{\"ok\":"),
                raw("HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{\"ok\":false}"),
                raw("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n6\r\n{\"ok\":\r\n"),
                raw("HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n{\"ok\":tr"));
    }

    @ParameterizedTest
    @MethodSource("passingFaults")
    void retries(Stub.Response fault) throws IOException {
        Stub stub = stub(fault, OK);
        assertAnswers(connect(stub));
        assertThat(stub.received).hasSize(2);
    }

    @Test
    void givesUpWithTheLastFailure() {
        AtomicInteger attempts = new AtomicInteger();
        assertThatThrownBy(() -> new Retries(3, Duration.ofMillis(1)).run(activity, () -> {
                    throw new RetryableException(
                            "",
                            Duration.ZERO,
                            new ResponseException(
                                    Kind.FAILED, "attempt " + attempts.incrementAndGet(), 503, Json.object()));
                }))
                .isInstanceOf(ResponseException.class)
                .hasMessage("attempt 3");
    }

    @Test
    void aReaderCanAskForARetry() throws IOException {
        Stub stub = stub(reply(200, "{\"rejected\":1}"), OK);
        Connection connection = connect(stub);
        JsonNode answer = connection.send(SEARCH, activity, parser -> {
            JsonNode body = Json.read(parser);
            if (body.has("rejected")) {
                throw new RetryableException("rejected");
            }
            return body;
        });
        assertThat(answer.has("ok")).isTrue();
        assertThat(connection.concurrency()).isEqualTo(2);
    }

    @Test
    void halvesConcurrencyOnA429AndRecovers() throws IOException {
        Connection connection = connect(stub(reply(503, ""), reply(429, ""), OK));
        assertAnswers(connection);
        assertThat(connection.concurrency()).isEqualTo(2);
        IntStream.range(0, 100).forEach(i -> assertAnswers(connection));
        assertThat(connection.concurrency()).isEqualTo(4);
    }

    @Test
    void aBreakerReachesOnlyTheCallerThatCanAskForLess() throws IOException {
        Stub.Response breaker = error(429, "circuit_breaking_exception", "Data too large");
        Connection connection = connect(stub(breaker, breaker, OK));
        assertThat(((ResponseException) failure(connection)).needsSmallerPage()).isTrue();
        assertThat(connection
                        .json(
                                new Request(
                                        "POST",
                                        "/logs/_search",
                                        Map.of(),
                                        Json.object().put("size", 0)),
                                activity)
                        .has("ok"))
                .isTrue();
    }

    @Test
    void anOversizedPageTripsLikeABreaker() throws IOException {
        Stub stub = stub(reply(200, "[" + "1,".repeat(1 << 20) + "1]"));
        try (Transport transport = new Transport(ConnectionSettings.Tls.DEFAULT, Duration.ofMinutes(1))) {
            assertThatThrownBy(() -> transport.exchange(
                            Call.get(stub.url(), Map.of()),
                            Authorizer.ANONYMOUS,
                            activity,
                            reply -> JsonBody.read(reply, "eu", 1 << 20, Json::read)))
                    .isInstanceOfSatisfying(
                            ResponseException.class,
                            e -> assertThat(e.needsSmallerPage()).isTrue())
                    .hasMessageContaining("over 1 MB");
        }
    }

    @Test
    void onlyTheClusterCanBlameTheQuery() throws IOException {
        Connection connection = connect(stub(
                error(404, "index_not_found_exception", "no such index"),
                error(404, "search_context_missing_exception", "gone"),
                reply(404, "<html>"),
                error(400, "parsing_exception", "bad"),
                reply(400, "<html>"),
                error(403, "security_exception", "throttled-logs")));
        assertThat(Stream.generate(() -> failure(connection).kind()).limit(6))
                .containsExactly(Kind.NOT_FOUND, Kind.FAILED, Kind.FAILED, Kind.BAD_REQUEST, Kind.FAILED, Kind.DENIED);
    }

    @Test
    void reportsTheRootCause() throws IOException {
        Stub stub = stub(reply(400, """
                {"error": {"reason": "all shards failed", "failed_shards": [{"reason":
                  {"reason": "failed to create query", "caused_by": {"reason": "not a\\nnumber\\u001b[31m"}}}]}}"""));
        assertThat(failure(connect(stub)))
                .hasMessage(stub.url() + " answered HTTP 400: failed to create query: not a number [31m");
    }

    @Test
    void aWebPageIsOneLine() throws IOException {
        String page = "<!DOCTYPE html>\n<html><head><title>Sign in</title></head>" + "<p>text</p>\n".repeat(9999);
        Connection connection = connect(stub(reply(200, page), reply(500, page)));
        assertThat(failure(connection)).hasMessageContaining("not JSON (\"Sign in\")");
        assertThat(failure(connection)).hasMessageEndingWith("answered HTTP 500: Sign in");
    }

    @Test
    void refusesEndlessNesting() throws IOException {
        assertThat(failure(connect(stub(reply(200, "[".repeat(100_000)))))).hasMessageContaining("limits of nesting");
    }

    @Test
    void namesAnEndpointThatRefusesConnections() throws IOException {
        Stub stub = stub(OK);
        stub.close();
        assertThat(failure(connect(stub))).hasMessage("cannot connect to " + stub.url() + ": connection refused");
    }

    @Test
    void theTimeLimitCoversATricklingBody() throws IOException {
        Stub stub = stub(socket -> {
            socket.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n[".getBytes(StandardCharsets.UTF_8));
            while (true) {
                socket.getOutputStream().write(' ');
                LockSupport.parkNanos(10_000_000);
            }
        });
        assertThat(failure(connect(stub.url().toString(), new Credentials.None(), Map.of(), Duration.ofMillis(300))))
                .isInstanceOf(TimedOutException.class)
                .hasMessageContaining("within 300ms");
    }

    @Test
    void stoppingHangsUpButStillCleansUp() throws IOException {
        ClusterException reason = new ClusterException(Kind.FAILED, "deadline passed");
        CompletableFuture<Boolean> hungUp = new CompletableFuture<>();
        Connection connection = connect(stub(
                socket -> {
                    activity.stop(reason);
                    try {
                        SILENCE.write(socket);
                    } finally {
                        hungUp.complete(true);
                    }
                },
                DROP,
                OK));
        assertThat(failure(connection)).isSameAs(reason);
        assertThat(hungUp.join()).isTrue();

        Thread.currentThread().interrupt();
        JsonNode closed = connection.cleanUp(SEARCH, activity);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(closed.has("ok")).isTrue();
    }

    @Test
    void aChildActivityStopsWithItsParentButNotTheReverse() {
        activity.child().close();
        activity.checkRunning();
        Activity child = activity.child();
        activity.close();
        assertThatThrownBy(() -> child.pause(Duration.ofDays(1))).hasMessage("cancelled");
    }
}
