package dev.crossq.ccs.http;

import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Credentials;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.net.URIAuthority;
import org.jspecify.annotations.Nullable;

/** The parts of a URL. {@link URI} alone finds neither host nor user in one such as {@code http://a:b@my_host}. */
public final class Urls {
    private Urls() {}

    /** The URL without what may be secret in it: user, password and query. */
    public static URI withoutSecrets(URI url) {
        return URI.create(host(url).toURI() + url.getRawPath());
    }

    static HttpHost host(URI url) {
        String authority = String.valueOf(url.getRawAuthority());
        String scheme = String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT);
        if (url.getRawAuthority() == null || !(scheme.equals("http") || scheme.equals("https"))) {
            throw new ClusterException(
                    ClusterException.Kind.BAD_REQUEST, "a URL must start with http:// or https:// and name a host");
        }
        try {
            return new HttpHost(scheme, URIAuthority.create(authority.substring(authority.lastIndexOf('@') + 1)));
        } catch (URISyntaxException | IllegalArgumentException e) {
            throw new ClusterException(ClusterException.Kind.BAD_REQUEST, "the URL's host or port is not valid");
        }
    }

    static int port(HttpHost host) {
        return host.getPort() >= 0 ? host.getPort() : isSecure(host) ? 443 : 80;
    }

    static boolean isSecure(HttpHost host) {
        return host.getSchemeName().equals("https");
    }

    static boolean isLoopback(HttpHost host) {
        String name = host.getHostName();
        return name.equalsIgnoreCase("localhost")
                || name.equals("::1")
                || (name.startsWith("127.") && name.matches("[0-9.]+"));
    }

    public static Credentials.@Nullable Basic userInfo(URI url) {
        String authority = String.valueOf(url.getRawAuthority());
        int end = authority.lastIndexOf('@');
        if (end < 0) {
            return null;
        }
        String[] parts = authority.substring(0, end).split(":", 2);
        return new Credentials.Basic(decode(parts[0]), parts.length > 1 ? decode(parts[1]) : "");
    }

    /** Leaves the punctuation of index patterns alone, as a request line may have only 4 kB. */
    static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2C", ",")
                .replace("%3A", ":");
    }

    /** Undoes percent-encoding. Unlike in a form, a plus sign stays one. */
    public static String decode(String text) {
        return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
    }
}
