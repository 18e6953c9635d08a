package dev.crossq.engine.file;

import dev.crossq.engine.QueryException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells which of a statement's Parquet files made DuckDB fail, and what is wrong with it. */
final class ParquetFailures {
    private static final Pattern DAMAGE = Pattern.compile(
            "(?i)parquet|thrift|TProtocol|snappy|zstd|gzip|brotli|lz4|decompress|page|out of buffer|corrupt|row group|dictionary|varint|malformed|unsupported|bit ?width|^Invalid Error|^Invalid:");
    private static final Pattern NOT_DAMAGE = Pattern.compile("Conversion|Out of|Binder|Parser|.*Could not write");
    private static final String MAGIC = "PAR1";

    private final Map<Path, SourceFile> files = new ConcurrentHashMap<>();

    /** The same file, noting each path that DuckDB is given for it. */
    SourceFile watch(SourceFile file) {
        return new SourceFile() {
            @Override
            public String name() {
                return file.name();
            }

            @Override
            public Path footer() {
                return noted(file.footer());
            }

            @Override
            public Path need(Set<String> columns, long rowLimit) {
                return noted(file.need(columns, rowLimit));
            }

            @Override
            public Path whole() {
                return file.whole();
            }

            private Path noted(Path path) {
                files.put(path, file);
                return path;
            }
        };
    }

    /** Null if the failure is not about a file. */
    @Nullable
    QueryException explain(String message) {
        String detail = message.replaceFirst("^[\\w ]* Error: ", "");
        for (Map.Entry<Path, SourceFile> file : files.entrySet()) {
            String path = file.getKey().toString();
            if (message.contains(path + "'") || message.contains(path + '"') || message.contains(path + ":")) {
                return diagnose(
                        file.getValue(), detail.replace(path, file.getValue().name()));
            }
        }
        if (files.isEmpty()
                || NOT_DAMAGE.matcher(message).lookingAt()
                || !DAMAGE.matcher(message).find()) {
            return null;
        }
        List<String> names = files.values().stream()
                .map(SourceFile::name)
                .distinct()
                .sorted()
                .toList();
        return FileErrors.unreadable(
                names.get(0) + (names.size() == 1 ? "" : ", or another of the " + names.size() + " Parquet files"),
                "its data is damaged (" + detail + ")");
    }

    private static QueryException diagnose(SourceFile file, String detail) {
        try (FileChannel bytes = FileChannel.open(file.footer())) {
            return FileErrors.unreadable(file.name(), flaw(bytes, detail));
        } catch (IOException e) {
            return FileErrors.reading(file.name(), e);
        }
    }

    private static String flaw(FileChannel bytes, String detail) throws IOException {
        String tail = word(bytes, Math.max(0, bytes.size() - MAGIC.length()));
        if (bytes.size() == 0) {
            return "it is empty";
        } else if (tail.equals("PARE")) {
            return "it is encrypted";
        } else if (tail.equals(MAGIC) && bytes.size() > 2L * MAGIC.length()) {
            return "its data is damaged (" + detail + ")";
        }
        return word(bytes, 0).equals(MAGIC)
                ? "it is cut short, or still being written (its Parquet footer is missing)"
                : "it is not a Parquet file";
    }

    private static String word(FileChannel bytes, long position) throws IOException {
        byte[] word = new byte[MAGIC.length()];
        bytes.read(ByteBuffer.wrap(word), position);
        return new String(word, StandardCharsets.ISO_8859_1);
    }
}
