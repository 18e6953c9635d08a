package dev.crossq.ccs.http;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ConnectionSettings;
import dev.crossq.ccs.Flavor;
import dev.crossq.ccs.Json;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Exchanges JSON with one cluster, retrying what may pass and sending no more at once than it can take. Thread-safe. */
public final class Connection implements AutoCloseable {
    private static final Retries CLEAN_UP_RETRIES = new Retries(4, Duration.ofMillis(50));

    private final String name;
    private final URI endpoint;
    private final Transport transport;
    private final Refusals refusals;
    private final ConcurrencyLimit limit;
    private volatile @Nullable Flavor flavor;

    /** Connects and loads nothing yet. */
    public Connection(String clusterName, ConnectionSettings settings) {
        name = clusterName;
        endpoint =
                URI.create(Urls.withoutSecrets(settings.endpoint()).toString().replaceAll("/+$", ""));
        transport = new Transport(settings.tls(), settings.timeout());
        refusals = new Refusals(endpoint.toString(), settings.credentials());
        limit = new ConcurrencyLimit(settings.concurrency());
        flavor = settings.flavor();
    }

    public String name() {
        return name;
    }

    /** Without user and password. */
    public URI endpoint() {
        return endpoint;
    }

    /** How many requests may be in flight just now. */
    public int concurrency() {
        return limit.current();
    }

    /** @throws ResponseException for a status other than 2xx; see {@link ResponseException#needsSmallerPage} */
    public <T> T send(Request request, Activity activity, BodyReader<T> reader) {
        return Retries.STANDARD.run(activity, () -> {
            limit.acquire(activity);
            try {
                return attempt(request, activity, reader);
            } finally {
                limit.release();
            }
        });
    }

    public JsonNode json(Request request, Activity activity) {
        return send(request, activity, Json::read);
    }

    /** Sends a request although the activity has stopped or the thread is interrupted, giving up within seconds. */
    public JsonNode cleanUp(Request request, Activity activity) {
        boolean interrupted = Thread.interrupted();
        try (Activity sequel = activity.sequel()) {
            return CLEAN_UP_RETRIES.run(sequel, () -> attempt(request, sequel, Json::read));
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    public Flavor flavor(Activity activity) {
        if (flavor == null) {
            json(new Request("GET", "/_remote/info", Map.of(), null), activity);
        }
        return Objects.requireNonNull(flavor);
    }

    private <T> T attempt(Request request, Activity activity, BodyReader<T> reader) {
        activity.listener().request(request.method(), request.path(), request.body());
        Call call = new Call(
                request.method(),
                URI.create(endpoint + request.target()),
                Map.of("Content-Type", "application/json", "X-Opaque-Id", activity.id()),
                request.body() == null ? null : Json.text(request.body()).getBytes(StandardCharsets.UTF_8));
        return transport.exchange(call, Authorizer.ANONYMOUS, activity, reply -> {
            if (!reply.succeeded()) {
                ResponseException failure = refusals.read(reply, request);
                throw reply.isTransientFailure() && !failure.needsSmallerPage()
                        ? new RetryableException("", reply.retryAfter(), failure)
                        : failure;
            }
            if (flavor == null) {
                flavor = reply.header("X-Elastic-Product") != null ? Flavor.ELASTICSEARCH : Flavor.OPENSEARCH;
            }
            JsonParser parser = Json.FACTORY.createParser(reply.body());
            parser.nextToken();
            return reader.read(parser);
        });
    }

    @Override
    public void close() {
        transport.close();
    }
}
