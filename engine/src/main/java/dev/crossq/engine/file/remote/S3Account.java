package dev.crossq.engine.file.remote;

import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.http.Authorizer;
import dev.crossq.ccs.http.AwsSigner;
import dev.crossq.ccs.http.Urls;
import dev.crossq.engine.FileSettings;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.profiles.ProfileFile;

/** Who asks S3, and at which server. The AWS SDK is first loaded here. Thread-safe. */
final class S3Account {
    private final FileSettings settings;
    private final @Nullable String endpoint;
    private final String region;
    private final Map<String, AwsSigner> signers = new HashMap<>();
    private final boolean signs;

    S3Account(FileSettings settings, Map<String, String> environment) {
        this.settings = settings;
        endpoint = Stream.of(
                        settings.s3Endpoint(),
                        environment.get("AWS_ENDPOINT_URL_S3"),
                        environment.get("AWS_ENDPOINT_URL"))
                .filter(url -> url != null && !url.isBlank())
                .findFirst()
                .or(() -> profileEndpoint(Objects.requireNonNullElse(
                        settings.s3Profile(), environment.getOrDefault("AWS_PROFILE", "default"))))
                .map(S3Account::serverUrl)
                .orElse(null);
        String given =
                settings.s3Region() != null ? settings.s3Region() : AwsSigner.configuredRegion(settings.s3Profile());
        region = given == null || given.isBlank() ? "us-east-1" : given;
        if (!S3Bucket.isRegion(region)) {
            throw new ClusterException(
                    ClusterException.Kind.BAD_REQUEST, "the AWS region must be a name such as eu-west-1");
        }
        signs = !settings.s3Anonymous() && signer(region).hasCredentials();
    }

    private static Optional<String> profileEndpoint(String name) {
        try {
            ProfileFile file = ProfileFile.defaultProfileFile();
            return file.profile(name)
                    .flatMap(profile -> profile.property("services")
                            .flatMap(services -> file.getSection("services", services))
                            .flatMap(services -> services.property("s3.endpoint_url"))
                            .or(() -> profile.property("endpoint_url")));
        } catch (SdkException | IllegalArgumentException | IllegalStateException | UncheckedIOException e) {
            throw new ClusterException(
                    ClusterException.Kind.BAD_REQUEST,
                    "the AWS config or credentials file is unreadable or malformed",
                    e);
        }
    }

    private static String serverUrl(String given) {
        try {
            URI url = URI.create(given.contains("://") ? given.strip() : "https://" + given.strip());
            return Urls.withoutSecrets(url).toString().replaceFirst("/+$", "");
        } catch (IllegalArgumentException | ClusterException e) {
            throw new ClusterException(
                    ClusterException.Kind.BAD_REQUEST,
                    "the S3 endpoint must be a URL such as https://s3.example.com:9000");
        }
    }

    /** The region to try first. */
    String region() {
        return region;
    }

    /** A bucket's URL, with no last slash. A name with dots would not match the certificate of a host of its own. */
    String url(String bucket, String bucketRegion) {
        if (endpoint != null) {
            return endpoint + "/" + bucket;
        }
        String host = "s3." + bucketRegion + (bucketRegion.startsWith("cn-") ? ".amazonaws.com.cn" : ".amazonaws.com");
        return bucket.matches("[a-z0-9-]{3,63}") ? "https://" + bucket + "." + host : "https://" + host + "/" + bucket;
    }

    boolean signs() {
        return signs;
    }

    Authorizer authorizer(String bucketRegion) {
        return signs ? signer(bucketRegion) : Authorizer.ANONYMOUS;
    }

    /** What to add to a refusal. */
    String adviceIfDenied() {
        return signs
                ? ""
                : settings.s3Anonymous()
                        ? "; --s3-anonymous left the request unsigned"
                        : "; the request was unsigned, as no AWS credentials were found (an expired login counts as none)";
    }

    private synchronized AwsSigner signer(String bucketRegion) {
        return signers.computeIfAbsent(bucketRegion, name -> new AwsSigner("s3", name, settings.s3Profile()));
    }
}
