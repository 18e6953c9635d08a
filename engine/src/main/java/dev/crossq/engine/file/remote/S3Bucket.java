package dev.crossq.engine.file.remote;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.http.Call;
import dev.crossq.ccs.http.Reply;
import dev.crossq.ccs.http.RetryableException;
import dev.crossq.ccs.http.Transport;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends requests to one bucket, in the region that it says it is in. Thread-safe. */
final class S3Bucket {
    private final Transport transport;
    private final S3Account account;
    private final String name;
    private volatile String region;

    S3Bucket(Transport transport, S3Account account, String name) {
        this.transport = transport;
        this.account = account;
        this.name = name;
        this.region = account.region();
    }

    /** A region becomes part of a host name, so it may hold nothing that would change the host. */
    static boolean isRegion(String text) {
        return text.matches("[\\w-]{1,40}");
    }

    /** As signatures require: all but letters, digits and {@code -._~}. */
    static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace("%7E", "~");
    }

    Origin object(String key) {
        return new Resource(key, "/" + encode(key).replace("%2F", "/"));
    }

    /** A page of the keys with a prefix; without {@code deep}, only those with no further slash. */
    Origin listing(String prefix, boolean deep, @Nullable String token) {
        return new Resource(
                prefix,
                "/?list-type=2&encoding-type=url&prefix=" + encode(prefix) + (deep ? "" : "&delimiter=%2F")
                        + (token == null ? "" : "&continuation-token=" + encode(token)));
    }

    private final class Resource implements Origin {
        private final String key;
        private final String target;

        Resource(String key, String target) {
            this.key = key;
            this.target = target;
        }

        @Override
        public String name() {
            return "s3://" + name + "/" + key;
        }

        @Override
        public <T> T get(Map<String, String> headers, Activity activity, Reply.Handler<T> handler) {
            String tried = region;
            Call call = Call.get(URI.create(account.url(name, tried) + target), headers);
            return transport.exchange(call, account.authorizer(tried), activity, reply -> {
                if (!Refusal.isIn(reply, headers)) {
                    return handler.handle(reply);
                }
                Refusal refusal = Refusal.of(reply);
                ClusterException failure = refusal.failure(account.adviceIfDenied());
                String actual = refusal.region();
                if (actual != null && !actual.equals(tried)) {
                    region = actual;
                    throw new RetryableException("the bucket is in " + actual, Duration.ZERO, failure);
                }
                throw failure;
            });
        }
    }
}
