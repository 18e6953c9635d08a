package dev.crossq.engine.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of file that can be read, known by their extensions. */
public enum FileFormat {
    PARQUET("parquet", "parq", "pq"),
    CSV("csv"),
    TSV("tsv", "tab"),
    JSON("json", "ndjson", "jsonl");

    private final String extensions;

    FileFormat(String... extensions) {
        this.extensions = String.join("|", extensions);
    }

    /** The format that a path or URL names, or null. */
    static @Nullable FileFormat of(String location) {
        String path = withoutQuery(location).toLowerCase(Locale.ROOT);
        for (FileFormat format : values()) {
            if (path.matches("(?s).*\\.(" + format.extensions + (format == PARQUET ? ")/?" : ")(\\.gz)?"))) {
                return format;
            }
        }
        return null;
    }

    /** The format of a file that has no name, from its first bytes. */
    static FileFormat of(SourceFile file) {
        try (InputStream in = file.unzipped()) {
            String start = new String(in.readNBytes(1024), StandardCharsets.UTF_8);
            return start.startsWith("PAR1")
                    ? PARQUET
                    : start.matches("(?s)\uFEFF?\\s*(\\{\\s*[\"}]|\\[\\s*[{\\]]).*") ? JSON : CSV;
        } catch (IOException e) {
            throw FileErrors.reading(file.name(), e);
        }
    }

    /** A location without the parts of a URL that may be secret. It need not be a valid URL. */
    static String withoutQuery(String location) {
        return location.regionMatches(true, 0, "http", 0, 4) && location.contains("://")
                ? location.replaceFirst("(?s)[?#].*", "").replaceFirst("://[^/]*@", "://")
                : location;
    }
}
