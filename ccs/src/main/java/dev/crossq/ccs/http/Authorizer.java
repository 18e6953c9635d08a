package dev.crossq.ccs.http;

import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Credentials;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Gives a request the headers that prove who sends it. It is asked anew for each attempt. */
@FunctionalInterface
public interface Authorizer {
    Authorizer ANONYMOUS = call -> Map.of();

    Map<String, String> headers(Call call);

    /** The names of the headers whose values must not show in an error. */
    default List<String> secretHeaders() {
        return List.of("Authorization", "X-Amz-Security-Token");
    }

    /** Adds a user's own headers, which a signature covers as it covers the call's. */
    default Authorizer with(Map<String, String> own) {
        Authorizer inner = this;
        return new Authorizer() {
            @Override
            public Map<String, String> headers(Call call) {
                Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
                headers.putAll(call.headers());
                headers.putAll(own);
                headers.putAll(inner.headers(new Call(call.method(), call.url(), headers, call.body())));
                return headers;
            }

            @Override
            public List<String> secretHeaders() {
                return Stream.concat(inner.secretHeaders().stream(), own.keySet().stream())
                        .toList();
            }
        };
    }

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
