package dev.crossq.tests.security;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.Map;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A throwaway key pair and its certificate, which is good for 127.0.0.1. */
record Certified(KeyPair keys, X509Certificate certificate) {
    static Certified authority(String name) {
        return create(name, "EC", null, 1);
    }

    Certified issue(String name, String algorithm) {
        return create(name, algorithm, this, 1);
    }

    Certified issueExpired(String name) {
        return create(name, "EC", this, -1);
    }

    String certificatePem() {
        return pem(certificate);
    }

    String pkcs8Pem() {
        try {
            return pem(new JcaPKCS8Generator(keys.getPrivate(), null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** {@code RSA PRIVATE KEY} or {@code EC PRIVATE KEY}. */
    String traditionalPem() {
        return pem(keys.getPrivate());
    }

    static Path file(Path folder, String text) {
        try {
            return Files.writeString(Files.createTempFile(folder, "tls", ".pem"), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @SuppressWarnings("JavaUtilDate") // The certificate builder takes nothing else.
    private static Certified create(String name, String algorithm, Certified issuer, int daysLeft) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
            generator.initialize(Map.of("RSA", 2048, "EC", 256, "Ed25519", 255).get(algorithm));
            KeyPair keys = generator.generateKeyPair();
            X500Principal subject = new X500Principal("CN=" + name);
            Instant now = Instant.now();
            var certificate = new JcaX509v3CertificateBuilder(
                            issuer == null ? subject : issuer.certificate.getSubjectX500Principal(),
                            BigInteger.valueOf(System.nanoTime()).abs(),
                            Date.from(now.minus(Duration.ofDays(2))),
                            Date.from(now.plus(Duration.ofDays(daysLeft))),
                            subject,
                            keys.getPublic())
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(issuer == null))
                    .addExtension(
                            Extension.subjectAlternativeName,
                            false,
                            new GeneralNames(new GeneralName(GeneralName.iPAddress, "127.0.0.1")))
                    .build(new JcaContentSignerBuilder("SHA256withECDSA")
                            .build((issuer == null ? keys : issuer.keys).getPrivate()));
            return new Certified(keys, new JcaX509CertificateConverter().getCertificate(certificate));
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new AssertionError(e);
        }
    }

    private static String pem(Object object) {
        StringWriter text = new StringWriter();
        try (JcaPEMWriter writer = new JcaPEMWriter(text)) {
            writer.writeObject(object);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
