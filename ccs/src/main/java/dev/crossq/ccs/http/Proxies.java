package dev.crossq.ccs.http;

import dev.crossq.ccs.ClusterException;
import inet.ipaddr.IPAddressString;
import java.net.URI;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import org.apache.hc.core5.http.HttpHost;
import org.jspecify.annotations.Nullable;

/** Chooses a proxy by {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY}. This machine is always reached directly. */
record Proxies(Map<String, String> environment) {
    /** The proxy's URL, with any credentials for it, or null to connect directly. */
    @Nullable
    URI to(HttpHost host) {
        String name = host.getSchemeName() + "_proxy";
        String proxy = variable(name);
        if (proxy.isEmpty() || Urls.isLoopback(host) || isExempt(host)) {
            return null;
        }
        try {
            URI url = URI.create(proxy.contains("://") ? proxy : "http://" + proxy);
            Urls.host(url);
            return url;
        } catch (IllegalArgumentException | ClusterException e) {
            throw new ClusterException(
                    ClusterException.Kind.BAD_REQUEST,
                    name.toUpperCase(Locale.ROOT) + " is not the URL of an HTTP proxy, such as http://proxy:3128");
        }
    }

    private boolean isExempt(HttpHost host) {
        String name = host.getHostName().toLowerCase(Locale.ROOT);
        String withPort = (name.contains(":") ? "[" + name + "]" : name) + ":" + Urls.port(host);
        return Arrays.stream(variable("no_proxy").toLowerCase(Locale.ROOT).split("[,\\s]+"))
                .anyMatch(entry -> entry.equals("*") || covers(entry, name) || covers(entry, withPort));
    }

    private static boolean covers(String entry, String host) {
        if (entry.contains("/")) {
            return new IPAddressString(entry).prefixContains(new IPAddressString(host));
        }
        String domain = entry.replaceFirst("^\\*?\\.", "");
        return !domain.isEmpty()
                && (host.equals(domain) || host.endsWith("." + domain) || domain.equals("[" + host + "]"));
    }

    private String variable(String name) {
        String value = environment.getOrDefault(name, "");
        return (value.isBlank() ? environment.getOrDefault(name.toUpperCase(Locale.ROOT), "") : value).strip();
    }

    @Override
    public String toString() {
        return "Proxies";
    }
}
