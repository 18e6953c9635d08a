package dev.crossq.tests.remote;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** A web server on loopback that serves ranges, counts what it sends, and misbehaves when told to. */
final class FileServer implements AutoCloseable {
    /** Answers a request in the server's place, or gives false. */
    interface Fault {
        boolean answers(HttpExchange exchange) throws IOException;
    }

    final Map<String, byte[]> files = new ConcurrentHashMap<>();
    final List<HttpExchange> requests = new CopyOnWriteArrayList<>();
    final AtomicLong sent = new AtomicLong();
    volatile Fault fault = exchange -> false;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    FileServer() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            requests.add(exchange);
            try (exchange) {
                if (!fault.answers(exchange)) {
                    serve(exchange, range(exchange), 1);
                }
            }
        });
        server.start();
    }

    static String range(HttpExchange exchange) {
        return exchange.getRequestHeaders().getFirst("Range");
    }

    String url(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    /** Answers as if this range had been asked for, and hangs up after a share of the body. */
    boolean serve(HttpExchange exchange, String range, double share) throws IOException {
        byte[] file = files.get(exchange.getRequestURI().getPath());
        if (file == null || !exchange.getRequestMethod().equals("GET")) {
            return answer(exchange, file == null ? 404 : 405, "");
        }
        int start = 0;
        int end = file.length;
        if (range != null) {
            String[] ends = range.substring("bytes=".length()).split("-", 2);
            start = ends[0].isEmpty() ? Math.max(0, end - Integer.parseInt(ends[1])) : Integer.parseInt(ends[0]);
            end = ends[0].isEmpty() ? end : Math.min(end, Integer.parseInt(ends[1]) + 1);
            if (start >= end) {
                return answer(exchange, 416, "");
            }
            exchange.getResponseHeaders().set("Content-Range", "bytes " + start + "-" + (end - 1) + "/" + file.length);
        }
        if (!exchange.getResponseHeaders().containsKey("Last-Modified")) {
            exchange.getResponseHeaders().set("ETag", "\"" + System.identityHashCode(file) + "\"");
        }
        exchange.sendResponseHeaders(range == null ? 200 : 206, end == 0 ? -1 : end - start);
        int length = (int) ((end - start) * share);
        sent.addAndGet(length);
        exchange.getResponseBody().write(file, start, length);
        exchange.getResponseBody().flush();
        if (share < 1) {
            throw new IOException("hanging up");
        }
        return true;
    }

    static boolean answer(HttpExchange exchange, int status, String body, String... headers) throws IOException {
        for (int i = 0; i < headers.length; i += 2) {
            exchange.getResponseHeaders().set(headers[i], headers[i + 1]);
        }
        byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
        exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
        exchange.getResponseBody().write(bytes);
        return true;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
