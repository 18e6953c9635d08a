package dev.crossq.ccs;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to reach one endpoint.
 *
 * @param headers sent with each request, and kept as secret as the credentials
 * @param flavor null to detect it
 * @param timeout of one request
 * @param concurrency most requests in flight
 */
public record ConnectionSettings(
        URI endpoint,
        Credentials credentials,
        Map<String, String> headers,
        Tls tls,
        @Nullable Flavor flavor,
        Duration timeout,
        int concurrency) {
    public static ConnectionSettings of(URI endpoint) {
        return new ConnectionSettings(
                endpoint, new Credentials.None(), Map.of(), Tls.DEFAULT, null, Duration.ofMinutes(2), 4);
    }

    @Override
    public String toString() {
        return "ConnectionSettings[" + endpoint.getHost() + "]";
    }

    /** PEM files; with no CA certificate the JVM's trust store is used. */
    public record Tls(
            @Nullable Path caCertificate,
            @Nullable Path certificate,
            @Nullable Path key,
            boolean insecure) {
        public static final Tls DEFAULT = new Tls(null, null, null, false);
    }
}
