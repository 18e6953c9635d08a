package dev.crossq.ccs.http;

import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Credentials;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.profiles.ProfileFileSupplier;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;

/** Signs requests with Signature Version 4. Credentials are looked up for each request, so they may be renewed meanwhile. */
public final class AwsSigner implements Authorizer {
    private static final Pattern REGION_IN_HOST =
            Pattern.compile("\\.([a-z]{2,4}(?:-[a-z]+)+-\\d+)\\.(?:[a-z0-9-]+\\.)?(?:amazonaws\\.|on\\.aws)");

    private static final String NO_CREDENTIALS =
            "found no AWS credentials in the environment, the AWS profile, or a container or instance role";

    private final AwsV4HttpSigner signer = AwsV4HttpSigner.create();
    private final String service;
    private final String region;
    private final AwsCredentialsProvider credentials;

    /** @param profile null for the SDK's default chain */
    public AwsSigner(String service, String region, @Nullable String profile) {
        this.service = service;
        this.region = region;
        this.credentials = profile == null
                ? DefaultCredentialsProvider.builder()
                        .profileFile(ProfileFileSupplier.defaultSupplier())
                        .build()
                : ProfileCredentialsProvider.builder()
                        .profileFile(ProfileFileSupplier.defaultSupplier())
                        .profileName(profile)
                        .build();
    }

    /** For an OpenSearch domain or a serverless collection. */
    static Authorizer forCluster(Credentials.Aws aws, String host) {
        Matcher named = REGION_IN_HOST.matcher(host);
        String region =
                aws.region() != null ? aws.region() : named.find() ? named.group(1) : configuredRegion(aws.profile());
        if (region == null) {
            throw new ClusterException(
                    ClusterException.Kind.BAD_REQUEST,
                    "cannot tell the AWS region of " + host + "; give it with --aws-region or AWS_REGION");
        }
        return new AwsSigner(
                aws.service() != null
                        ? aws.service()
                        : host.contains(".aoss.") || host.contains(".aoss-fips.") ? "aoss" : "es",
                region,
                aws.profile());
    }

    /** The region that {@code AWS_REGION}, {@code AWS_DEFAULT_REGION} or the profile names, if any does. */
    public static @Nullable String configuredRegion(@Nullable String profile) {
        try {
            return new AwsRegionProviderChain(
                            new SystemSettingsRegionProvider(),
                            new AwsProfileRegionProvider(ProfileFile::defaultProfileFile, profile))
                    .getRegion()
                    .id();
        } catch (SdkException e) {
            return System.getenv("AWS_DEFAULT_REGION");
        }
    }

    /** @throws ClusterException of kind {@code DENIED} if there are no credentials */
    @Override
    public Map<String, String> headers(Call call) {
        // Of the caller's headers only Amazon's own are signed: proxies rewrite others, and Serverless refuses some.
        SdkHttpRequest.Builder request = SdkHttpRequest.builder()
                .method(SdkHttpMethod.fromValue(call.method()))
                .uri(call.url());
        call.headers().forEach((name, value) -> {
            if (name.toLowerCase(Locale.ROOT).startsWith("x-amz-")) {
                request.putHeader(name, value);
            }
        });
        AwsCredentials identity = identity();
        boolean s3 = service.equals("s3");
        Map<String, String> headers = new HashMap<>();
        signer.sign(signing -> signing.identity(identity)
                        .request(request.build())
                        .payload(call.body() == null ? null : ContentStreamProvider.fromByteArrayUnsafe(call.body()))
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, service)
                        .putProperty(AwsV4HttpSigner.REGION_NAME, region)
                        .putProperty(AwsV4HttpSigner.DOUBLE_URL_ENCODE, !s3)
                        .putProperty(AwsV4HttpSigner.NORMALIZE_PATH, !s3))
                .request()
                .forEachHeader((name, values) -> headers.put(name, values.get(0)));
        return headers;
    }

    /** False if there are none anywhere. Those that are set up but cannot be had are an error. */
    public boolean hasCredentials() {
        try {
            identity();
            return true;
        } catch (ClusterException e) {
            if (NO_CREDENTIALS.equals(e.getMessage())) {
                return false;
            }
            throw e;
        }
    }

    private AwsCredentials identity() {
        try {
            return credentials.resolveCredentials();
        } catch (RuntimeException e) {
            String reason = String.valueOf(e.getMessage());
            throw new ClusterException(
                    ClusterException.Kind.DENIED,
                    reason.contains("any of the providers")
                            ? NO_CREDENTIALS
                            : "cannot get AWS credentials: "
                                    + ServerText.oneLine(reason.replaceFirst("(?s): ProfileFile\\(.*", "")),
                    e);
        }
    }
}
