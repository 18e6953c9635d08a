package dev.crossq.ccs.http;

import dev.crossq.ccs.ClusterException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.time.Duration;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.client5.http.ClientProtocolException;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.NoHttpResponseException;
import org.jspecify.annotations.Nullable;

/** Puts a failed connection into the user's terms, and tells those that may pass from those that will not. */
final class NetworkErrors {
    private NetworkErrors() {}

    static ClusterException explain(IOException failure, HttpHost host, @Nullable HttpHost proxy) {
        String peer = proxy == null ? host.toURI() : host + " through the proxy " + proxy;
        String lasting = lastingCause(failure);
        String unreachable = "cannot connect to " + peer + ": ";
        if (failure instanceof ConnectException && lasting == null) {
            return new RetryableException(unreachable + "connection refused", Duration.ZERO, failure);
        }

        if (lasting != null) {
            return new ClusterException(ClusterException.Kind.FAILED, unreachable + lasting, failure);
        }
        String message = "lost the connection to " + peer + " ("
                + ServerText.oneLine(String.valueOf(failure.getMessage())) + ")";
        if (failure instanceof NoHttpResponseException) {
            message = peer + " closed the connection without answering"
                    + (Urls.isSecure(host) ? "" : "; if it uses TLS, write https://");
        }
        return new RetryableException(message, Duration.ZERO, failure);
    }

    private static @Nullable String lastingCause(IOException failure) {
        if (failure instanceof UnknownHostException) {
            return "unknown host";
        }
        if (failure instanceof NoRouteToHostException
                || String.valueOf(failure.getMessage()).contains("is unreachable")) {
            return "no route to host";
        }
        if (failure instanceof InterruptedIOException) {
            return "timed out";
        }
        if (failure instanceof ClientProtocolException) {
            return ServerText.oneLine(String.valueOf(failure.getMessage()));
        }
        return failure instanceof SSLException ? tlsCause(failure) : null;
    }

    private static @Nullable String tlsCause(IOException failure) {
        String message = ServerText.oneLine(String.valueOf(failure.getMessage()));
        if (failure instanceof SSLPeerUnverifiedException
                || message.contains("No subject alternative")
                || message.contains("No name matching")) {
            return "its certificate is for another host name (" + message + ")";
        }
        boolean untrusted = false;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateExpiredException || cause instanceof CertificateNotYetValidException) {
                return "its certificate has expired or is not valid yet (" + cause.getMessage() + ")";
            }
            untrusted |= cause instanceof CertificateException;
        }
        if (untrusted) {
            return "its certificate is not trusted; name the authority that signed it with --ca-cert, or skip the check with --insecure";
        }
        if (message.contains("plaintext") || message.contains("unrecognized SSL message")) {
            return "it does not use TLS; write http://";
        }
        if (message.contains("fatal alert")) {
            return "it refused the TLS handshake (" + message
                    + "); it may need a client certificate that it trusts, given with --cert and --key";
        }
        return null;
    }
}
