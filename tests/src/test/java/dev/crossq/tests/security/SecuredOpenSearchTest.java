package dev.crossq.tests.security;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.ccs.ConnectionSettings.Tls;
import dev.crossq.ccs.Credentials;
import dev.crossq.dist.node.Server;
import dev.crossq.tests.harness.Options;
import org.junit.jupiter.api.Test;

class SecuredOpenSearchTest extends SecuredClustersTest {
    SecuredOpenSearchTest() {
        super(Server.OPENSEARCH_2_19_4, "indices:admin/shards/search_shards");
    }

    @Test
    void aClientCertificateNamesTheUser() {
        Certified reader = pair.authority.issue("reader", "RSA");
        Tls tls = new Tls(
                pair.tls.caCertificate(),
                Certified.file(folder, reader.certificatePem()),
                Certified.file(folder, reader.traditionalPem()),
                false);
        assertThat(run(new Credentials.None(), tls, "source=far:logs | stats count()", new Options())
                        .value())
                .isEqualTo(30L);
    }
}
