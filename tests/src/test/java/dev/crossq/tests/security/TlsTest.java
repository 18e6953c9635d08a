package dev.crossq.tests.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterNames;
import dev.crossq.ccs.ConnectionSettings;
import dev.crossq.ccs.ConnectionSettings.Tls;
import dev.crossq.ccs.Credentials;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Listener;
import dev.crossq.ccs.http.Connection;
import dev.crossq.ccs.http.Request;
import dev.crossq.tests.harness.Cli;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.core5.ssl.SSLContextBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Certificates and keys, against servers that answer with the name on the client's certificate. */
class TlsTest {
    private static final Certified AUTHORITY = Certified.authority("authority");
    private static final Certified SERVER = AUTHORITY.issue("server", "EC");
    private static final Certified CLIENT = AUTHORITY.issue("ann", "EC");

    private final List<HttpsServer> servers = new ArrayList<>();

    @TempDir
    Path folder;

    @Test
    void verifiesCertificateAndHostName() throws Exception {
        String url = serve(SERVER);
        String misnamed = url.replace("127.0.0.1", "localhost");
        assertThat(whoAmI(url, tls(null, null))).isEqualTo("nobody");
        assertThatThrownBy(() -> whoAmI(url, Tls.DEFAULT)).hasMessageContainingAll("not trusted", "--ca-cert");
        assertThatThrownBy(() -> whoAmI(misnamed, tls(null, null))).hasMessageContaining("another host name");
        assertThatThrownBy(() -> whoAmI(serve(AUTHORITY.issueExpired("server")), tls(null, null)))
                .hasMessageContaining("expired");
        assertThat(whoAmI(misnamed, new Tls(null, null, null, true))).isEqualTo("nobody");
    }

    @ParameterizedTest
    @CsvSource({"RSA, true", "RSA, false", "EC, true", "EC, false", "Ed25519, true"})
    void readsEachFormOfKey(String algorithm, boolean pkcs8) throws Exception {
        Certified client = AUTHORITY.issue("ann", algorithm);
        assertThat(whoAmI(
                        serve(SERVER),
                        tls(client.certificatePem(), pkcs8 ? client.pkcs8Pem() : client.traditionalPem())))
                .isEqualTo("CN=ann");
    }

    @Test
    void readsOneUntidyFileForEverything() throws Exception {
        String text =
                "\uFEFFBag Attributes\n  friendlyName: ann\n-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----\n"
                        + CLIENT.traditionalPem() + CLIENT.certificatePem().indent(4) + AUTHORITY.certificatePem();
        Path file = Certified.file(folder, text.replace("\n", "\r\n"));
        assertThat(whoAmI(serve(SERVER), new Tls(file, file, null, false))).isEqualTo("CN=ann");
    }

    @Test
    void saysWhatIsWrongWithAFile() throws Exception {
        String url = serve(SERVER);
        String certificate = CLIENT.certificatePem();
        assertThatThrownBy(() -> whoAmI(url, tls(certificate, SERVER.pkcs8Pem())))
                .hasMessageContaining("does not belong to the certificate");
        assertThatThrownBy(() ->
                        whoAmI(url, tls(certificate, CLIENT.pkcs8Pem().replace("PRIVATE", "ENCRYPTED PRIVATE"))))
                .hasMessageContaining("encrypted key");
        assertThatThrownBy(() -> whoAmI(url, tls(certificate, null))).hasMessageContaining("no PEM private key");
        assertThatThrownBy(() -> whoAmI(url, tls(CLIENT.pkcs8Pem(), certificate)))
                .hasMessageContaining("no PEM certificate");
        assertThatThrownBy(() -> whoAmI(url, new Tls(folder.resolve("absent.pem"), null, null, false)))
                .hasMessageEndingWith("absent.pem does not exist");
    }

    @Test
    void theClientCertificateFollowsNoRedirect() throws Exception {
        Tls tls = tls(CLIENT.certificatePem(), CLIENT.pkcs8Pem());
        assertThat(whoAmI(serveRedirect(serve(SERVER)), tls)).isEqualTo("nobody");
        assertThatThrownBy(() -> whoAmI(serveRedirect(serve(SERVER).replace("https", "http")), tls))
                .hasMessageContaining("redirects to plain HTTP");
    }

    @Test
    void aFilesHostGetsNoneOfTheClustersTlsSettings() throws Exception {
        List<Boolean> identified = new CopyOnWriteArrayList<>();
        String url = serve(SERVER, exchange -> {
            try {
                identified.add(((HttpsExchange) exchange).getSSLSession().getPeerPrincipal() != null);
            } catch (SSLPeerUnverifiedException e) {
                identified.add(false);
            }
            exchange.sendResponseHeaders(404, -1);
            exchange.close();
        });
        Tls tls = tls(CLIENT.certificatePem(), CLIENT.pkcs8Pem());
        List<String> flags = new ArrayList<>(List.of(
                "-k",
                "--ca-cert=" + tls.caCertificate(),
                "--cert=" + tls.certificate(),
                "--key=" + tls.key(),
                "-e",
                url,
                "-q",
                "source=\"" + url + "/f.parquet\""));
        assertThat(Cli.run(flags.toArray(String[]::new)).err())
                .contains("not trusted", "--file-ca-cert")
                .doesNotContain("--insecure");
        flags.add("--file-ca-cert=" + tls.caCertificate());
        assertThat(Cli.run(flags.toArray(String[]::new)).err()).contains("no such file");
        assertThat(identified).containsExactly(false);
    }

    private Tls tls(String certificate, String key) {
        return new Tls(
                Certified.file(folder, AUTHORITY.certificatePem()),
                certificate == null ? null : Certified.file(folder, certificate),
                key == null ? null : Certified.file(folder, key),
                false);
    }

    private static String whoAmI(String url, Tls tls) {
        try (Connection connection = new Connection(
                ClusterNames.LOCAL,
                new ConnectionSettings(
                        URI.create(url), new Credentials.None(), Map.of(), tls, null, Duration.ofMinutes(1), 1))) {
            return connection
                    .json(new Request("GET", "/", Map.of(), null), new Activity(Listener.SILENT, false))
                    .path(0)
                    .asText();
        }
    }

    private String serveRedirect(String location) throws Exception {
        return serve(SERVER, exchange -> {
            exchange.getResponseHeaders().add("Location", location);
            exchange.sendResponseHeaders(307, -1);
            exchange.close();
        });
    }

    private String serve(Certified identity) throws Exception {
        return serve(identity, exchange -> {
            String name;
            try {
                name = ((HttpsExchange) exchange)
                        .getSSLSession()
                        .getPeerPrincipal()
                        .getName();
            } catch (SSLPeerUnverifiedException e) {
                name = "nobody";
            }
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(Json.bytes(Json.array().add(name)));
            exchange.close();
        });
    }

    private String serve(Certified identity, HttpHandler handler) throws Exception {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setCertificateEntry("authority", AUTHORITY.certificate());
        store.setKeyEntry(
                "server", identity.keys().getPrivate(), new char[0], new Certificate[] {identity.certificate()});
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(
                new HttpsConfigurator(SSLContextBuilder.create()
                        .loadKeyMaterial(store, new char[0])
                        .loadTrustMaterial(store, null)
                        .build()) {
                    @Override
                    public void configure(HttpsParameters parameters) {
                        SSLParameters asking = getSSLContext().getDefaultSSLParameters();
                        asking.setWantClientAuth(true);
                        parameters.setSSLParameters(asking);
                    }
                });
        server.createContext("/", handler);
        server.start();
        servers.add(server);
        return "https://127.0.0.1:" + server.getAddress().getPort();
    }

    @AfterEach
    void stopServers() {
        servers.forEach(server -> server.stop(0));
    }
}
