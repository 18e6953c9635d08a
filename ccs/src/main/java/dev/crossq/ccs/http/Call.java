package dev.crossq.ccs.http;

import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An HTTP request. */
@SuppressWarnings("ArrayRecordComponent") // The body is never compared.
public record Call(String method, URI url, Map<String, String> headers, byte @Nullable [] body) {
    public static Call get(URI url, Map<String, String> headers) {
        return new Call("GET", url, headers, null);
    }
}
