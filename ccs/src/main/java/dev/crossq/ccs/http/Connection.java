package dev.crossq.ccs.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.ClusterNames;
import dev.crossq.ccs.ConnectionSettings;
import dev.crossq.ccs.Credentials;
import dev.crossq.ccs.Flavor;
import dev.crossq.ccs.Json;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Exchanges JSON with one cluster, retrying what may pass and sending no more at once than it can take. Thread-safe. */
public final class Connection implements AutoCloseable {
    private static final Retries CLEAN_UP_RETRIES = new Retries(6, Duration.ofMillis(25));
    private static final Duration CLEAN_UP_TIMEOUT = Duration.ofSeconds(2);
    /** Parsed, a page takes several times its size, and several are in flight. */
    private static final long LARGEST_PAGE = Runtime.getRuntime().maxMemory() / 8;

    private final URI endpoint;
    private final String description;
    private final Credentials credentials;
    private final Map<String, String> headers;
    private final ConsoleProxy console;
    private final Transport transport;
    private final Refusals refusals;
    private final ConcurrencyLimit limit;
    private final FlavorDetector flavor;
    private final Reach reach = new Reach();
    private final boolean authenticated;
    private final boolean compressed;
    private final Duration timeout;
    private @Nullable Authorizer authorizer;

    /** Connects and loads nothing yet. */
    public Connection(String clusterName, ConnectionSettings settings) {
        this(clusterName, settings, System.getenv());
    }

    Connection(String clusterName, ConnectionSettings settings, Map<String, String> environment) {
        endpoint =
                URI.create(Urls.withoutSecrets(settings.endpoint()).toString().replaceAll("/+$", ""));
        boolean main = clusterName.equals(ClusterNames.LOCAL);
        description = main ? endpoint.toString() : "cluster " + clusterName + " (" + endpoint + ")";
        Credentials inUrl = Urls.userInfo(settings.endpoint());
        credentials =
                settings.credentials() instanceof Credentials.None && inUrl != null ? inUrl : settings.credentials();
        headers = settings.headers();
        console = new ConsoleProxy(endpoint);
        transport = new Transport(settings.tls(), settings.timeout(), environment);
        refusals = new Refusals(description, credentials, main);
        limit = new ConcurrencyLimit(settings.concurrency());
        flavor = new FlavorDetector(settings.flavor());
        timeout = settings.timeout();
        authenticated = !(credentials instanceof Credentials.None)
                || settings.tls().certificate() != null
                || !settings.headers().isEmpty();
        compressed = !Urls.isLoopback(Urls.host(endpoint));
    }

    /** Without user and password. */
    public URI endpoint() {
        return endpoint;
    }

    /** Whether its requests may say who sends them. */
    public boolean isAuthenticated() {
        return authenticated;
    }

    public Reach reach() {
        return reach;
    }

    /** The limit on one request. */
    public Duration timeout() {
        return timeout;
    }

    /** How many requests may be in flight just now. */
    public int concurrency() {
        return limit.current();
    }

    /** The flavor as far as responses have shown it, with no request of its own. */
    public Flavor likeliestFlavor() {
        return flavor.likeliest();
    }

    public Flavor flavor(Activity activity) {
        return flavor.detect(this, activity);
    }

    /** Throws a {@link ResponseException} for a status other than 2xx; see {@link ResponseException#needsSmallerPage}. */
    public <T> T send(Request request, Activity activity, BodyReader<T> reader) {
        return send(request, activity, reader, () -> {});
    }

    private <T> T send(Request request, Activity activity, BodyReader<T> reader, Runnable inDoubt) {
        try {
            return retrying(reach.apply(request), activity, reader, inDoubt);
        } catch (ResponseException e) {
            throw MissingRight.in(e)
                    .map(right -> new ResponseException(
                            e.kind(),
                            right.explain(request, description, probe -> isRefused(probe, activity)),
                            e.status(),
                            e.body()))
                    .orElse(e);
        }
    }

    private boolean isRefused(Request request, Activity activity) {
        try {
            retrying(request, activity, Json::read, () -> {});
            return false;
        } catch (ResponseException e) {
            return e.status() == 403;
        }
    }

    private <T> T retrying(Request request, Activity activity, BodyReader<T> reader, Runnable inDoubt) {
        announce(request, activity);
        return Retries.STANDARD.run(activity, () -> {
            int sentUnder = limit.acquire(activity);
            try {
                T result = attempt(transport, request, activity, reader);
                limit.succeeded();
                return result;
            } catch (ClusterException e) {
                if (!(causeOf(e) instanceof ResponseException response && response.status() < 500)) {
                    inDoubt.run();
                }
                if (isPushBack(e)) {
                    limit.pushedBack(sentUnder);
                }
                throw e;
            } finally {
                limit.release();
            }
        });
    }

    public JsonNode json(Request request, Activity activity) {
        return send(request, activity, Json::read);
    }

    /** For a request that creates something: {@code inDoubt} runs after each failed attempt that may have taken effect. */
    public JsonNode json(Request request, Activity activity, Runnable inDoubt) {
        return send(request, activity, Json::read, inDoubt);
    }

    /** Sends a request although the activity has stopped or the thread is interrupted, giving up within seconds. */
    public JsonNode cleanUp(Request request, Activity activity) {
        Activity sequel = activity.sequel();
        announce(request, sequel);
        Transport brief = transport.withTimeout(CLEAN_UP_TIMEOUT);
        boolean interrupted = Thread.interrupted();
        try {
            for (boolean stalled = false; ; ) {
                try {
                    return CLEAN_UP_RETRIES.run(sequel, () -> attempt(brief, request, sequel, Json::read));
                } catch (ClusterException e) {
                    if (Thread.interrupted()) {
                        interrupted = true;
                    } else if (e instanceof TimedOutException && !stalled) {
                        stalled = true;
                    } else {
                        throw e;
                    }
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static void announce(Request request, Activity activity) {
        activity.checkRunning();
        activity.listener().request(request.method(), request.path(), request.body());
    }

    private Call call(Request request, Activity activity) {
        JsonNode body = request.body();
        Map<String, String> common = new HashMap<>(Map.of("Accept", "application/json", "X-Opaque-Id", activity.id()));
        if (body != null) {
            common.put("Content-Type", "application/json");
        }
        if (compressed) {
            common.put("Accept-Encoding", "gzip");
        }
        return console.call(request, common, body == null ? null : Json.bytes(body));
    }

    private <T> T attempt(Transport transport, Request request, Activity activity, BodyReader<T> reader) {
        Call call = call(request, activity);
        return transport.exchange(call, authorizer(), activity, reply -> {
            flavor.observe(reply);
            if (console.discover(call, reply)) {
                return attempt(transport, request, activity, reader);
            } else if (reply.succeeded()) {
                return JsonBody.read(
                        reply,
                        description,
                        request.isPage() ? LARGEST_PAGE : Long.MAX_VALUE,
                        console.mayRound(request, reply)
                                ? console.checking(
                                        request, reader, probe -> attempt(transport, probe, activity, Json::read))
                                : reader);
            }
            ResponseException failure = refusals.read(reply, request);
            if (failure.mayPass() && !(request.isPage() && failure.needsSmallerPage())) {
                throw new RetryableException(String.valueOf(failure.getMessage()), reply.retryAfter(), failure);
            }
            throw failure;
        });
    }

    /** A 429, or a reader's report of rejections inside a 200. */
    private static boolean isPushBack(ClusterException failure) {
        Throwable cause = causeOf(failure);
        return cause instanceof ResponseException response
                ? response.status() == 429
                : cause instanceof RetryableException;
    }

    private static Throwable causeOf(ClusterException failure) {
        return Objects.requireNonNullElse(failure.getCause(), failure);
    }

    private synchronized Authorizer authorizer() {
        if (authorizer == null) {
            Authorizer plain = Authorizer.of(credentials, endpoint);
            authorizer = headers.isEmpty() ? plain : plain.with(headers);
        }
        return authorizer;
    }

    @Override
    public void close() {
        transport.close();
    }
}
