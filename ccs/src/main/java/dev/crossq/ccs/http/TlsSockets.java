package dev.crossq.ccs.http;

import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.ConnectionSettings.Tls;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.List;
import java.util.Objects;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.DefaultHostnameVerifier;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.client5.http.ssl.NoopHostnameVerifier;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.client5.http.ssl.TrustAllStrategy;
import org.apache.hc.core5.ssl.SSLContextBuilder;

/** Sets up TLS from PEM files. Only this class and {@link PemFile} load the JDK's slow-starting security providers. */
final class TlsSockets {
    private static final char[] NO_PASSWORD = {};

    private TlsSockets() {}

    static TlsSocketStrategy strategy(Tls tls, boolean presentCertificate) {
        try {
            SSLContextBuilder context = SSLContextBuilder.create();
            if (tls.insecure()) {
                context.loadTrustMaterial(emptyStore(), TrustAllStrategy.INSTANCE);
            } else if (tls.caCertificate() != null) {
                context.loadTrustMaterial(authorities(tls.caCertificate()), null);
            }
            if (presentCertificate && tls.certificate() != null) {
                context.loadKeyMaterial(
                        identity(tls.certificate(), Objects.requireNonNullElse(tls.key(), tls.certificate())),
                        NO_PASSWORD);
            } else if (presentCertificate && tls.key() != null) {
                throw new ClusterException(
                        ClusterException.Kind.BAD_REQUEST, "--key needs its certificate, given with --cert");
            }
            return new DefaultClientTlsStrategy(
                    context.build(),
                    HostnameVerificationPolicy.CLIENT,
                    tls.insecure() ? NoopHostnameVerifier.INSTANCE : new DefaultHostnameVerifier());
        } catch (GeneralSecurityException | IOException e) {
            throw new ClusterException(ClusterException.Kind.BAD_REQUEST, "cannot set up TLS: " + e.getMessage(), e);
        }
    }

    private static KeyStore authorities(Path file) throws GeneralSecurityException, IOException {
        KeyStore store = emptyStore();
        for (Certificate certificate : new PemFile(file).certificates()) {
            store.setCertificateEntry("authority-" + store.size(), certificate);
        }
        return store;
    }

    private static KeyStore identity(Path certificateFile, Path keyFile) throws GeneralSecurityException, IOException {
        List<Certificate> chain = new PemFile(certificateFile).certificates();
        KeyStore store = emptyStore();
        store.setKeyEntry(
                "client",
                new PemFile(keyFile).privateKey(chain.get(0).getPublicKey()),
                NO_PASSWORD,
                chain.toArray(Certificate[]::new));
        return store;
    }

    /** JKS, because PKCS#12 spends a while encrypting a key that never leaves memory. */
    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
    }
}
