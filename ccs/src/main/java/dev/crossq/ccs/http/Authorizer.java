package dev.crossq.ccs.http;

import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Credentials;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;

/** Gives a request the headers that prove who sends it. It is asked anew for each attempt. */
@FunctionalInterface
public interface Authorizer {
    Authorizer ANONYMOUS = call -> Map.of();

    Map<String, String> headers(Call call);

    /** Loads the AWS SDK only for AWS credentials. */
    static Authorizer of(Credentials credentials, URI endpoint) {
        if (credentials instanceof Credentials.Basic basic) {
            return scheme("Basic", base64(basic.user() + ":" + basic.password()));
        }
        if (credentials instanceof Credentials.ApiKey apiKey) {
            String key = apiKey.key().strip();
            return scheme("ApiKey", key.contains(":") ? base64(key) : key);
        }
        if (credentials instanceof Credentials.Bearer bearer) {
            return scheme("Bearer", bearer.token().strip());
        }
        if (credentials instanceof Credentials.Aws aws) {
            return AwsSigner.forCluster(aws, Urls.host(endpoint).getHostName());
        }
        return ANONYMOUS;
    }

    private static Authorizer scheme(String scheme, String secret) {
        if (secret.chars().anyMatch(c -> c < ' ' || c > '~')) {
            throw new ClusterException(
                    ClusterException.Kind.BAD_REQUEST,
                    "the API key or token holds a line break or another character that cannot be sent");
        }
        Map<String, String> headers =
                Map.of("Authorization", secret.startsWith(scheme + " ") ? secret : scheme + " " + secret);
        return call -> headers;
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }
}
