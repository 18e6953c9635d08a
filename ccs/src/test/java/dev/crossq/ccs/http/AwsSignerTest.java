package dev.crossq.ccs.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.ccs.Credentials;
import dev.crossq.ccs.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AwsSignerTest extends WireTest {
    private final Properties original = (Properties) System.getProperties().clone();
    private Path file;

    @BeforeEach
    void useMadeUpCredentials(@TempDir Path folder) throws IOException {
        file = Files.writeString(
                folder.resolve("credentials"),
                "[ops]\naws_access_key_id=FIRST\naws_secret_access_key=secret\naws_session_token=session\n");
        System.setProperty("aws.disableEc2Metadata", "true");
        System.setProperty("aws.sharedCredentialsFile", file.toString());
        System.setProperty(
                "aws.configFile", Files.createFile(folder.resolve("config")).toString());
    }

    @AfterEach
    void restoreProperties() {
        System.setProperties(original);
    }

    /** Works the signature out from what arrived, as the service does. */
    @Test
    void signsWhatIsSent() throws Exception {
        Stub stub = stub(Stub.OK);
        connect(stub.url().toString(), new Credentials.Aws("eu-west-1", "aoss", "ops"), Map.of())
                .json(
                        new Request("POST", "/a-*,eu:é/_search", Map.of("z", "x y", "a", "*,b"), Json.object()),
                        activity);
        String time = stub.header(0, "X-Amz-Date");
        String scope = time.substring(0, 8) + "/eu-west-1/aoss/aws4_request";
        String names = "host;x-amz-content-sha256;x-amz-date;x-amz-security-token";
        String canonical = "POST\n/a-%2A%2Ceu%3A%25C3%25A9/_search\na=%2A%2Cb&z=x%20y\n"
                + Stream.of(names.split(";"))
                        .map(name -> name + ":" + stub.header(0, name) + "\n")
                        .collect(Collectors.joining())
                + "\n" + names + "\n" + sha256(stub.received.get(0).body());
        byte[] key = "AWS4secret".getBytes(StandardCharsets.UTF_8);
        for (String part : scope.split("/", -1)) {
            key = hmac(key, part);
        }
        String signature = HexFormat.of()
                .formatHex(hmac(key, String.join("\n", "AWS4-HMAC-SHA256", time, scope, sha256(canonical))));
        assertThat(stub.header(0, "Authorization"))
                .isEqualTo("AWS4-HMAC-SHA256 Credential=FIRST/%s, SignedHeaders=%s, Signature=%s"
                        .formatted(scope, names, signature));
        assertThat(stub.header(0, "X-Amz-Security-Token")).isEqualTo("session");
    }

    @ParameterizedTest
    @CsvSource({
        "search-a-b.us-gov-west-1.es.amazonaws.com, us-gov-west-1/es",
        "abc.eu-north-1.aoss.amazonaws.com, eu-north-1/aoss",
        "abc.aoss-fips.us-east-2.on.aws, us-east-2/aoss",
        "abc.us-gov-west-1.aoss-fips.amazonaws.com, us-gov-west-1/aoss",
        "search-a.aos.ap-south-1.on.aws, ap-south-1/es"
    })
    void readsRegionAndServiceFromTheHost(String host, String scope) {
        assertThat(authorization(AwsSigner.forCluster(new Credentials.Aws(null, null, "ops"), host)))
                .contains("/" + scope + "/aws4_request");
    }

    @Test
    void picksUpRenewedCredentials() throws IOException {
        AwsSigner signer = new AwsSigner("es", "eu-west-1", "ops");
        assertThat(authorization(signer)).contains("FIRST");
        Files.writeString(file, Files.readString(file).replace("FIRST", "SECOND"));
        Files.setLastModifiedTime(file, FileTime.from(Instant.now().plusSeconds(60)));
        while (!authorization(signer).contains("SECOND")) {
            activity.pause(Duration.ofMillis(50));
        }
    }

    @Test
    void namesAMissingProfile() throws IOException {
        assertThat(failure(connect(
                        stub(Stub.OK).url().toString(), new Credentials.Aws("eu-west-1", null, "absent"), Map.of())))
                .message()
                .contains("absent")
                .doesNotContain("FIRST");
    }

    private static String authorization(Authorizer signer) {
        return signer.headers(Call.get(URI.create("https://cluster.test/"), Map.of()))
                .get("Authorization");
    }

    private static String sha256(String text) throws GeneralSecurityException {
        return HexFormat.of()
                .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
    }

    private static byte[] hmac(byte[] key, String text) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        return mac.doFinal(text.getBytes(StandardCharsets.UTF_8));
    }
}
