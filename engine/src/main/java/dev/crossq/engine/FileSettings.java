package dev.crossq.engine;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How to reach files over HTTP and in S3. Nothing of a cluster's connection applies to them. What is null is taken from
 * the environment.
 *
 * @param timeout how long a server may stay silent
 * @param caCertificate a PEM file of the authorities to trust in place of the JVM's
 */
public record FileSettings(
        Duration timeout,
        @Nullable Path caCertificate,
        @Nullable String s3Endpoint,
        @Nullable String s3Region,
        @Nullable String s3Profile,
        boolean s3Anonymous) {
    public static final FileSettings DEFAULT = new FileSettings(Duration.ofMinutes(2), null, null, null, null, false);
}
