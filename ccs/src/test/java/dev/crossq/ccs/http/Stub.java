package dev.crossq.ccs.http;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** A loopback server, or proxy, that plays a script of responses and then repeats the last. */
final class Stub implements AutoCloseable {
    record Received(String line, Map<String, String> headers, String body) {}

    interface Response {
        void write(Socket socket) throws IOException;
    }

    static final Response OK = reply(200, "{\"ok\":true}");
    static final Response DROP = Socket::close;
    /** Says nothing until the client hangs up. */
    static final Response SILENCE = socket -> {
        socket.getInputStream().readAllBytes();
        socket.close();
    };

    final List<Received> received = new CopyOnWriteArrayList<>();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final AtomicInteger played = new AtomicInteger();
    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Response> script;
    private final Thread acceptor;

    Stub(Response... script) throws IOException {
        this.script = List.of(script);
        acceptor = start(() -> {
            while (true) {
                Socket socket = server.accept();
                sockets.add(socket);
                start(() -> serve(socket));
            }
        });
    }

    static Response reply(int status, String body, String... headers) {
        return reply(status, body.getBytes(StandardCharsets.UTF_8), headers);
    }

    static Response reply(int status, byte[] body, String... headers) {
        return socket -> {
            String more = Arrays.stream(headers).map(header -> header + "\r\n").collect(Collectors.joining());
            socket.getOutputStream()
                    .write(("HTTP/1.1 " + status + " X\r\n" + more + "Content-Length: " + body.length + "\r\n\r\n")
                            .getBytes(StandardCharsets.UTF_8));
            socket.getOutputStream().write(body);
        };
    }

    /** These very bytes, and then the end of the connection. */
    static Response raw(String text) {
        return socket -> {
            socket.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
            socket.close();
        };
    }

    static Response error(int status, String type, String reason) {
        return reply(
                status, "{\"error\":{\"root_cause\":[{\"type\":\"%s\",\"reason\":\"%s\"}]}}".formatted(type, reason));
    }

    String authority() {
        return "127.0.0.1:" + server.getLocalPort();
    }

    URI url() {
        return URI.create("http://" + authority());
    }

    int connections() {
        return sockets.size();
    }

    String header(int request, String name) {
        return received.get(request).headers().get(name);
    }

    private void serve(Socket socket) throws IOException {
        socket.setTcpNoDelay(true);
        InputStream in = new BufferedInputStream(socket.getInputStream());
        while (true) {
            String first = line(in);
            Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            for (String line = line(in); !line.isEmpty(); line = line(in)) {
                headers.put(
                        line.substring(0, line.indexOf(':')),
                        line.substring(line.indexOf(':') + 1).strip());
            }
            byte[] body = in.readNBytes(Integer.parseInt(headers.getOrDefault("Content-Length", "0")));
            received.add(
                    new Received(first.replace(" HTTP/1.1", ""), headers, new String(body, StandardCharsets.UTF_8)));
            script.get(Math.min(played.getAndIncrement(), script.size() - 1)).write(socket);
        }
    }

    private static String line(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int b = in.read(); b != '\n'; b = in.read()) {
            if (b < 0) {
                throw new EOFException();
            }
            line.write(b);
        }
        return line.toString(StandardCharsets.UTF_8).strip();
    }

    private interface Loop {
        void run() throws IOException;
    }

    private static Thread start(Loop loop) {
        Thread thread = new Thread(() -> {
            try {
                loop.run();
            } catch (IOException closed) {
                // Each loop ends when its socket closes.
            }
        });
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    @Override
    public void close() throws IOException {
        server.close();
        try {
            acceptor.join(); // The port takes connections until that thread has left accept.
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
