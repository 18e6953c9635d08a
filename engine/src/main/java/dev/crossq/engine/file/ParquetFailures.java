package dev.crossq.engine.file;

import dev.crossq.engine.QueryException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells which of a statement's Parquet files made DuckDB fail, and what is wrong with it. */
final class ParquetFailures {
    private static final Pattern DAMAGE = Pattern.compile(
            "(?i)parquet|thrift|TProtocol|snappy|zstd|gzip|brotli|lz4|decompress|page|out of buffer|corrupt|row group|dictionary|varint|malformed|unsupported|bit ?width|^Invalid Error|^Invalid:");
    private static final String MAGIC = "PAR1";

    private final List<SourceFile> files = new CopyOnWriteArrayList<>();
    private final Set<String> sources = new java.util.concurrent.CopyOnWriteArraySet<>();

    void watch(String source, List<SourceFile> found) {
        sources.add(source);
        files.addAll(found);
    }

    /** Null if the failure is not about a file. */
    @Nullable
    QueryException explain(String message) {
        String detail = message.replaceFirst("^[\\w ]* Error: ", "");
        for (SourceFile file : files) {
            String path = file.footer().toString();
            if (message.contains(path)) {
                return diagnose(file, detail.replace(path, file.name()));
            }
        }
        boolean aboutValues = message.startsWith("Conversion")
                || message.startsWith("Out of")
                || message.startsWith("Binder")
                || message.startsWith("Parser");
        if (files.isEmpty() || aboutValues || !DAMAGE.matcher(message).find()) {
            return null;
        }
        return files.size() == 1
                ? diagnose(files.get(0), detail)
                : FileErrors.unreadable(String.join(" or ", sources), "a file's data is damaged (" + detail + ")");
    }

    private static QueryException diagnose(SourceFile file, String detail) {
        try (java.nio.channels.FileChannel bytes = java.nio.channels.FileChannel.open(file.footer())) {
            String head = word(bytes, 0);
            String tail = word(bytes, Math.max(0, bytes.size() - MAGIC.length()));
            return FileErrors.unreadable(
                    file.name(),
                    bytes.size() == 0
                            ? "it is empty"
                            : tail.equals("PARE")
                                    ? "it is encrypted"
                                    : tail.equals(MAGIC) && bytes.size() > 2L * MAGIC.length()
                                            ? "its data is damaged (" + detail + ")"
                                            : head.equals(MAGIC)
                                                    ? "it is cut short, or still being written (its Parquet footer is missing)"
                                                    : "it is not a Parquet file");
        } catch (IOException e) {
            return FileErrors.reading(file.name(), e);
        }
    }

    private static String word(java.nio.channels.FileChannel bytes, long position) throws IOException {
        byte[] word = new byte[MAGIC.length()];
        bytes.read(java.nio.ByteBuffer.wrap(word), position);
        return new String(word, StandardCharsets.ISO_8859_1);
    }
}
