package dev.crossq.engine.function.scalar;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.FunctionEntry;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;

/** Digests and checksums of text, taken over its UTF-8. */
public final class HashFunctions {
    private HashFunctions() {}

    public static List<FunctionEntry> entries() {
        return List.of(
                FunctionEntry.scalar("md5")
                        .summary("The MD5 digest, in hexadecimal.")
                        .example("md5('abc')", "900150983cd24fb0d6963f7d28e17f72")
                        .sql("text: string -> string", "md5({0})"),
                FunctionEntry.scalar("sha1")
                        .summary("The SHA-1 digest, in hexadecimal.")
                        .example("sha1('abc')", "a9993e364706816aba3e25717850c26c9cd0d89d")
                        .sql("text: string -> string", "sha1({0})"),
                FunctionEntry.scalar("sha256")
                        .summary("The SHA-256 digest, in hexadecimal.")
                        .example("left(sha256('abc'), 16)", "ba7816bf8f01cfea")
                        .sql("text: string -> string", "sha256({0})"),
                FunctionEntry.scalar("sha2")
                        .summary("The SHA-2 digest of 224, 256, 384 or 512 bits, in hexadecimal.")
                        .example("left(sha2('abc', 512), 16)", "ddaf35a193617aba")
                        .java("text: string, bits: long -> string", in -> sha2(in.string(0), in.integer(1))),
                FunctionEntry.scalar("hash")
                        .summary("The digest by an algorithm such as MD5, SHA-1 or SHA-512, in hexadecimal.")
                        .example("left(hash('md5', 'abc'), 8)", "90015098")
                        .java("algorithm: string, text: string -> string", in -> digest(in.string(0), in.string(1))),
                FunctionEntry.scalar("crc32")
                        .summary("The CRC-32 checksum.")
                        .example("crc32('abc')", "891568578")
                        .java("text: string -> long", in -> crc32(in.string(0))));
    }

    private static String sha2(String text, long bits) {
        if (bits != 224 && bits != 256 && bits != 384 && bits != 512) {
            throw QueryException.invalid("sha2 takes 224, 256, 384 or 512 bits, not " + bits);
        }
        return digest("SHA-" + bits, text);
    }

    private static String digest(String algorithm, String text) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw QueryException.invalid(
                    null, "unknown hash algorithm '" + algorithm + "'", "use MD5, SHA-1, SHA-256 or SHA-512");
        }
    }

    private static long crc32(String text) {
        CRC32 checksum = new CRC32();
        checksum.update(text.getBytes(StandardCharsets.UTF_8));
        return checksum.getValue();
    }
}
