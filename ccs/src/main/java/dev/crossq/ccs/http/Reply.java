package dev.crossq.ccs.http;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.util.zip.GZIPInputStream;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.jspecify.annotations.Nullable;

/** An HTTP response whose body is still arriving. */
public final class Reply {
    private final URI url;
    private final ClassicHttpResponse response;

    Reply(URI url, ClassicHttpResponse response) {
        this.url = url;
        this.response = response;
    }

    /** Where it came from, after any redirects. */
    public URI url() {
        return url;
    }

    public int status() {
        return response.getCode();
    }

    public boolean succeeded() {
        return status() / 100 == 2;
    }

    public @Nullable String header(String name) {
        Header header = response.getFirstHeader(name);
        return header == null ? null : header.getValue();
    }

    /** The body, unpacked if the server packed it for the journey. Call once; there is no need to close it. */
    public InputStream body() throws IOException {
        HttpEntity entity = response.getEntity();
        if (entity == null || entity.getContentLength() == 0) {
            return InputStream.nullInputStream();
        }
        return "gzip".equalsIgnoreCase(header("Content-Encoding"))
                ? new GZIPInputStream(entity.getContent(), 1 << 16)
                : entity.getContent();
    }

    /** Whether the status says that the server or a gateway is overloaded or briefly away. */
    public boolean isTransientFailure() {
        return status() == 429 || (status() >= 502 && status() <= 504);
    }

    /** The wait that {@code Retry-After} asks for in seconds, or zero. */
    public Duration retryAfter() {
        String seconds = header("Retry-After");
        return seconds != null && seconds.matches("\\d{1,9}")
                ? Duration.ofSeconds(Long.parseLong(seconds))
                : Duration.ZERO;
    }

    /** Reads a reply. Whatever it leaves unread, beyond a few bytes, is not downloaded. */
    @FunctionalInterface
    public interface Handler<T> {
        T handle(Reply reply) throws IOException;
    }
}
