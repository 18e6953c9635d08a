package dev.crossq.tests.harness;

import dev.crossq.ccs.Json;
import dev.crossq.dist.node.Admin;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.impl.bootstrap.HttpServer;
import org.apache.hc.core5.http.impl.bootstrap.ServerBootstrap;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.io.CloseMode;

/** A proxy on the loopback interface, for spoiling exchanges with a real cluster. */
public final class Relay implements AutoCloseable {
    public interface Handler {
        void handle(ClassicHttpRequest request, String body, ClassicHttpResponse response) throws IOException;
    }

    private final HttpServer server;

    public Relay(Handler handler) throws IOException {
        server = ServerBootstrap.bootstrap()
                .setLocalAddress(InetAddress.getLoopbackAddress())
                .setSocketConfig(SocketConfig.custom().setTcpNoDelay(true).build())
                .setRequestRouter((routed, context) -> (request, response, ignored) -> handler.handle(
                        request,
                        request.getEntity() == null
                                ? ""
                                : EntityUtils.toString(request.getEntity(), StandardCharsets.UTF_8),
                        response))
                .create();
        server.start();
    }

    /** Passes requests on, but for those whose {@code METHOD /path?query body} is refused. */
    public static Relay refusing(TestCluster cluster, Predicate<String> refused, int status, String refusal)
            throws IOException {
        return of(cluster, (request, pass) -> refused.test(request) ? new Reply(status, refusal) : pass.apply(request));
    }

    public record Reply(int status, String text) {
        public Reply edited(UnaryOperator<String> edit) {
            return new Reply(status, edit.apply(text));
        }
    }

    /** Answers a request, given as {@code METHOD /path?query body}. It may pass that request or another to the cluster. */
    public interface Middleman {
        Reply answer(String request, Function<String, Reply> pass) throws IOException;
    }

    public static Relay of(TestCluster cluster, Middleman middleman) throws IOException {
        Admin admin = cluster.admin();
        return new Relay((request, body, response) -> {
            Reply reply = middleman.answer(request.getMethod() + " " + request.getPath() + " " + body, passed -> {
                String[] parts = passed.split(" ", 3);
                Admin.Reply given = admin.call(parts[0], parts[1], parts[2].isEmpty() ? null : parts[2]);
                return new Reply(given.status(), Json.text(given.body()));
            });
            answer(response, reply.status(), reply.text());
            if (!cluster.isOpenSearch()) {
                response.setHeader("X-Elastic-Product", "Elasticsearch");
            }
        });
    }

    public static void answer(ClassicHttpResponse response, int status, String text) {
        response.setCode(status);
        response.setEntity(new StringEntity(text, ContentType.APPLICATION_JSON));
    }

    public URI endpoint() {
        return URI.create("http://127.0.0.1:" + server.getLocalPort());
    }

    @Override
    public void close() {
        server.close(CloseMode.IMMEDIATE);
    }
}
