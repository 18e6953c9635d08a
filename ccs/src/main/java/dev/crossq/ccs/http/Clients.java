package dev.crossq.ccs.http;

import dev.crossq.ccs.ConnectionSettings.Tls;
import java.time.Duration;
import java.util.Map;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.io.CloseMode;
import org.jspecify.annotations.Nullable;

final class Clients {
    private @Nullable CloseableHttpClient client;

    Clients(Duration timeout, Map<String, String> environment) {}

    @Nullable
    HttpHost proxy(HttpHost host) {
        return null;
    }

    synchronized CloseableHttpClient get(HttpHost host, Tls tls) {
        if (client == null) {
            client = HttpClients.createMinimal(PoolingHttpClientConnectionManagerBuilder.create()
                    .setMaxConnPerRoute(64)
                    .setMaxConnTotal(64)
                    .build());
        }
        return client;
    }

    synchronized void close() {
        if (client != null) {
            client.close(CloseMode.IMMEDIATE);
            client = null;
        }
    }
}
