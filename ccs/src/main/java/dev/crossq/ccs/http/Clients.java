package dev.crossq.ccs.http;

import dev.crossq.ccs.ConnectionSettings.Tls;
import dev.crossq.ccs.Credentials;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.auth.CredentialsProviderBuilder;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.DefaultHttpClientConnectionOperator;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.client5.http.io.HttpClientConnectionManager;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.config.RegistryBuilder;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.pool.PoolConcurrencyPolicy;
import org.apache.hc.core5.pool.PoolReusePolicy;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** An HTTP client for each server, built on first use from no more parts than that server needs. */
final class Clients {
    private static final Timeout CONNECT_TIMEOUT = Timeout.ofSeconds(10);
    private static final int MOST_CONNECTIONS = 256;

    private final Map<String, CloseableHttpClient> clients = new HashMap<>();
    private final Tls tls;

    Clients(Tls tls) {
        this.tls = tls;
    }

    /** @param trusted whether the server may see the client certificate */
    synchronized CloseableHttpClient get(HttpHost host, @Nullable URI proxy, boolean trusted) {
        String key = host.toURI() + " " + trusted;
        CloseableHttpClient client = clients.get(key);
        if (client == null) {
            RegistryBuilder<TlsSocketStrategy> schemes = RegistryBuilder.create();
            if (Urls.isSecure(host) || (proxy != null && Urls.isSecure(Urls.host(proxy)))) {
                schemes.register("https", TlsSockets.strategy(tls, trusted));
            }
            HttpClientConnectionManager pool = pool(schemes);
            client = proxy == null ? HttpClients.createMinimal(pool) : proxied(pool, proxy);
            clients.put(key, client);
        }
        return client;
    }

    private static HttpClientConnectionManager pool(RegistryBuilder<TlsSocketStrategy> schemes) {
        PoolingHttpClientConnectionManager pool = new PoolingHttpClientConnectionManager(
                new DefaultHttpClientConnectionOperator(null, null, schemes.build()),
                PoolConcurrencyPolicy.STRICT,
                PoolReusePolicy.LIFO,
                TimeValue.NEG_ONE_MILLISECOND,
                null);
        pool.setMaxTotal(MOST_CONNECTIONS);
        pool.setDefaultMaxPerRoute(MOST_CONNECTIONS);
        // The transport limits each whole exchange, so single reads need no limit.
        pool.setDefaultSocketConfig(
                SocketConfig.custom().setSoTimeout(Timeout.DISABLED).build());
        // Firewalls forget idle connections without a word.
        pool.setDefaultConnectionConfig(ConnectionConfig.custom()
                .setConnectTimeout(CONNECT_TIMEOUT)
                .setIdleTimeout(Timeout.ofSeconds(50))
                .build());
        return pool;
    }

    private static CloseableHttpClient proxied(HttpClientConnectionManager pool, URI url) {
        HttpHost host = Urls.host(url);
        HttpHost proxy = new HttpHost(host.getSchemeName(), host.getHostName(), Urls.port(host));
        HttpClientBuilder builder = HttpClients.custom()
                .setConnectionManager(pool)
                .setProxy(proxy)
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableContentCompression()
                .disableCookieManagement()
                .disableConnectionState()
                .setDefaultRequestConfig(
                        RequestConfig.custom().setProtocolUpgradeEnabled(false).build());
        Credentials.Basic user = Urls.userInfo(url);
        if (user != null) {
            builder.setDefaultCredentialsProvider(CredentialsProviderBuilder.create()
                    .add(new AuthScope(proxy), user.user(), user.password().toCharArray())
                    .build());
        }
        return builder.build();
    }

    synchronized void close() {
        for (CloseableHttpClient client : clients.values()) {
            client.close(CloseMode.IMMEDIATE);
        }
        clients.clear();
    }
}
