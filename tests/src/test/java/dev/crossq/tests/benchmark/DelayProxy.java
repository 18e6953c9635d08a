package dev.crossq.tests.benchmark;

import dev.crossq.tests.benchmark.Report.Timing;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A distant cluster: what a client sends arrives late. Bandwidth is not limited, and connecting costs nothing more. */
final class DelayProxy implements AutoCloseable {
    interface Measurement {
        Timing<?> of(Crossq crossq) throws Exception;
    }

    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final URI target;
    private final Duration delay;

    private DelayProxy(URI target, Duration delay) throws IOException {
        this.target = target;
        this.delay = delay;
        inBackground(listener, () -> {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                inBackground(client, () -> relay(client));
            }
        });
    }

    /** Adds a row that sets the work through the proxy beside the same work done directly. */
    static void compare(Workbench bench, Report report, String work, Duration delay, Measurement measurement)
            throws Exception {
        String name = work + ", delayed " + delay.toMillis() + " ms";
        if (report.wants(name)) {
            try (DelayProxy proxy = new DelayProxy(bench.cluster().endpoint(), delay)) {
                URI endpoint =
                        URI.create("http://127.0.0.1:" + proxy.listener.getLocalPort() + proxy.target.getRawPath());
                report.add(name, measurement.of(Crossq.at(endpoint)), "no delay", measurement.of(bench.crossq()));
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // a failed write shows as a closed connection
    private void relay(Socket client) throws IOException, InterruptedException {
        ScheduledExecutorService wire = Executors.newSingleThreadScheduledExecutor();
        try (Socket server = new Socket(target.getHost(), target.getPort() < 0 ? 80 : target.getPort())) {
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            inBackground(client, () -> server.getInputStream().transferTo(client.getOutputStream()));
            byte[] buffer = new byte[1 << 16];
            for (int length; (length = client.getInputStream().read(buffer)) >= 0; ) {
                byte[] sent = Arrays.copyOf(buffer, length);
                wire.schedule(
                        () -> {
                            server.getOutputStream().write(sent);
                            return null;
                        },
                        delay.toNanos(),
                        TimeUnit.NANOSECONDS);
            }
            // What was sent last, such as the closing of a PIT, still arrives.
            wire.shutdown();
            wire.awaitTermination(1, TimeUnit.MINUTES);
        } finally {
            wire.shutdownNow();
        }
    }

    private interface Transfer {
        void run() throws IOException, InterruptedException;
    }

    private void inBackground(Closeable closedAfter, Transfer transfer) {
        threads.execute(() -> {
            try (closedAfter) {
                transfer.run();
            } catch (IOException | InterruptedException ended) {
                // One side hung up, and closing tells the other.
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdown();
    }
}
