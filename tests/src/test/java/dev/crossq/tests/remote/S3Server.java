package dev.crossq.tests.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ConnectionSettings;
import dev.crossq.ccs.Listener;
import dev.crossq.ccs.http.AwsSigner;
import dev.crossq.ccs.http.Call;
import dev.crossq.ccs.http.Transport;
import dev.crossq.dist.node.MavenZips;
import dev.crossq.tests.harness.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** S3Proxy, a real S3 server that checks signatures, in a process of its own on loopback. */
final class S3Server implements AutoCloseable {
    static final String KEY_ID = "crossq-test";
    static final String SECRET = "crossq-test-secret";

    final String url;
    private final Process process;
    private final Transport transport = new Transport(ConnectionSettings.Tls.DEFAULT, Duration.ofMinutes(1));
    private final AwsSigner signer = new AwsSigner("s3", "us-east-1", null);

    S3Server(Path folder) throws IOException, InterruptedException {
        Path jar = MavenZips.fetch("org.gaul:s3proxy:4.1.0:jar-with-dependencies", folder, System.err::println);
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        url = "http://127.0.0.1:" + port;
        Path settings = Files.writeString(
                folder.resolve("s3proxy.conf"),
                String.join(
                        "\n",
                        "s3proxy.endpoint=" + url,
                        "s3proxy.authorization=aws-v4",
                        "s3proxy.identity=" + KEY_ID,
                        "s3proxy.credential=" + SECRET,
                        "jclouds.provider=transient",
                        "jclouds.identity=none",
                        "jclouds.credential=none"));
        Path log = folder.resolve("s3proxy.log");
        process = Cli.isolated(new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Xmx256m",
                        "-jar",
                        jar.toString(),
                        "--properties",
                        settings.toString()))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        for (int waited = 0; !Files.readString(log).contains("Started "); waited++) {
            if (process.waitFor(100, TimeUnit.MILLISECONDS) || waited == 900) {
                close();
                throw new AssertionError("S3Proxy did not start: " + Files.readString(log));
            }
        }
    }

    /** Creates a bucket or an object; the path is encoded already. */
    void put(String path, byte[] body, boolean forEveryone) {
        Call call = new Call(
                "PUT", URI.create(url + path), forEveryone ? Map.of("x-amz-acl", "public-read") : Map.of(), body);
        transport.exchange(
                call,
                signer,
                new Activity(Listener.SILENT, false),
                reply -> assertThat(reply.status()).as(reply.text()).isEqualTo(200));
    }

    @Override
    public void close() {
        transport.close();
        process.destroyForcibly().onExit().join();
    }
}
