package dev.crossq.engine.file.remote;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Credentials;
import dev.crossq.ccs.http.Authorizer;
import dev.crossq.ccs.http.Call;
import dev.crossq.ccs.http.Reply;
import dev.crossq.ccs.http.RetryableException;
import dev.crossq.ccs.http.Transport;
import dev.crossq.ccs.http.Urls;
import dev.crossq.engine.QueryException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file at an HTTP or HTTPS URL. It gets no credentials but those in the URL itself. */
final class WebOrigin implements Origin {
    private static final Pattern NOT_IN_URLS = Pattern.compile("[^\\w.~:/?@!$&'()*+,;=%-]+|%(?!\\p{XDigit}{2})");
    private static final Pattern PARTS = Pattern.compile("(?s)([^/]*//[^/?#]*)([^#]*).*");

    private final Transport transport;
    private final URI url;
    private final String name;
    private final Authorizer authorizer;
    /** Where redirects last led, so that all ranges come from one mirror, in one round trip each. */
    private volatile URI resolved;

    WebOrigin(Transport transport, String location) {
        this.transport = transport;
        try {
            url = parse(location);
            name = Urls.withoutSecrets(url).toString();
            Credentials user = Urls.userInfo(url);
            authorizer = user == null ? Authorizer.ANONYMOUS : Authorizer.of(user, url);
        } catch (IllegalArgumentException | ClusterException e) {
            throw QueryException.invalid("the file's URL has no valid host, port or user");
        }
        resolved = url;
    }

    /** Takes spaces and other characters as a browser would. */
    private static URI parse(String location) {
        Matcher parts = PARTS.matcher(location.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException();
        }
        return URI.create(parts.group(1)
                + NOT_IN_URLS.matcher(parts.group(2)).replaceAll(found -> S3Bucket.encode(found.group())));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public <T> T get(Map<String, String> headers, Activity activity, Reply.Handler<T> handler) {
        URI target = resolved;
        boolean direct = target.equals(url);
        return transport.exchange(
                Call.get(target, headers), direct ? authorizer : Authorizer.ANONYMOUS, activity, reply -> {
                    if (!Refusal.isIn(reply, headers)) {
                        if (Urls.userInfo(url) == null) {
                            resolved = reply.url();
                        }
                        return handler.handle(reply);
                    }
                    ClusterException failure = Refusal.of(reply)
                            .failure(url.getRawQuery() == null ? "" : "; if the URL is signed, it may have expired");
                    if (!direct) {
                        resolved = url; // A redirect often leads to a signed URL that is soon out of date.
                        throw new RetryableException(String.valueOf(failure.getMessage()), Duration.ZERO, failure);
                    }
                    if (reply.status() == 404 && name.contains("*")) {
                        throw new ClusterException(
                                failure.kind(),
                                failure.getMessage() + "; a web server cannot list files, so * stands for itself");
                    }
                    throw failure;
                });
    }
}
