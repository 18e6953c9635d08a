package dev.crossq.ccs.http;

import dev.crossq.ccs.ClusterException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The certificates and private key in a PEM file. Text around the blocks is ignored. */
final class PemFile {
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----((?:[^-]++|-(?!----))*+)-----END");
    private static final int MOST_BYTES = 8 << 20;
    private static final int SEQUENCE = 0x30;
    private static final int OCTET_STRING = 0x04;
    private static final byte[] VERSION_ZERO = {0x02, 0x01, 0x00};

    private final Path file;
    private final List<MatchResult> blocks;

    PemFile(Path file) {
        this.file = file;
        try (InputStream in = Files.newInputStream(file)) {
            blocks = BLOCK.matcher(new String(in.readNBytes(MOST_BYTES), StandardCharsets.ISO_8859_1))
                    .results()
                    .toList();
        } catch (NoSuchFileException e) {
            throw invalid("does not exist");
        } catch (IOException e) {
            throw invalid(
                    "cannot be read: " + (e instanceof AccessDeniedException ? "permission denied" : e.getMessage()));
        }
    }

    /** At least one. */
    List<Certificate> certificates() {
        List<Certificate> certificates = new ArrayList<>();
        try {
            for (MatchResult block : blocks) {
                if (block.group(1).endsWith("CERTIFICATE")) {
                    certificates.add(CertificateFactory.getInstance("X.509")
                            .generateCertificate(new ByteArrayInputStream(decode(block))));
                }
            }
        } catch (CertificateException | IllegalArgumentException e) {
            throw invalid("holds a damaged certificate");
        }
        if (certificates.isEmpty()) {
            throw invalid(
                    "holds no PEM certificate (-----BEGIN CERTIFICATE-----, as plain ASCII text); openssl converts DER and PKCS#12 files");
        }
        return certificates;
    }

    /** The private half of {@code publicKey}, in PKCS#8, PKCS#1 (RSA) or SEC 1 (EC) form. */
    PrivateKey privateKey(PublicKey publicKey) {
        MatchResult block = blocks.stream()
                .filter(candidate -> candidate.group(1).endsWith("PRIVATE KEY"))
                .findFirst()
                .orElseThrow(() -> invalid("holds no PEM private key; give one with --key"));
        if (block.group(1).startsWith("ENCRYPTED") || block.group(2).contains("Proc-Type")) {
            throw invalid("holds an encrypted key; decrypt it with openssl pkey");
        }
        try {
            byte[] pkcs8 = block.group(1).equals("PRIVATE KEY") ? decode(block) : asPkcs8(decode(block), publicKey);
            PrivateKey key =
                    KeyFactory.getInstance(publicKey.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
            if (isPair(key, publicKey)) {
                return key;
            }
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            // Reported below; the library's own words could quote the key.
        }
        throw invalid("holds a key that is damaged or does not belong to the certificate");
    }

    private static boolean isPair(PrivateKey key, PublicKey publicKey) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "RSA", "RSASSA-PSS" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(publicKey);
        return signature.verify(signed);
    }

    /** PKCS#8 is the older form plus the algorithm's identifier, which is the public key's first element. */
    private static byte[] asPkcs8(byte[] key, PublicKey publicKey) {
        byte[] encoded = publicKey.getEncoded();
        int start = encoded[1] < 0 ? 2 + (encoded[1] & 0x7f) : 2;
        byte[] algorithm = Arrays.copyOfRange(encoded, start, start + 2 + encoded[start + 1]);
        return element(SEQUENCE, VERSION_ZERO, algorithm, element(OCTET_STRING, key));
    }

    private static byte[] element(int tag, byte[]... parts) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            content.writeBytes(part);
        }
        int size = content.size();
        ByteArrayOutputStream element = new ByteArrayOutputStream();
        element.write(tag);
        if (size > 0xff) {
            element.write(0x82);
            element.write(size >> 8);
        } else if (size > 0x7f) {
            element.write(0x81);
        }
        element.write(size);
        element.writeBytes(content.toByteArray());
        return element.toByteArray();
    }

    private static byte[] decode(MatchResult block) {
        return Base64.getMimeDecoder().decode(block.group(2));
    }

    private ClusterException invalid(String problem) {
        return new ClusterException(ClusterException.Kind.BAD_REQUEST, file + " " + problem);
    }
}
