package dev.crossq.engine.file;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of file that can be read, known by their extensions. */
enum FileFormat {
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

    static String withoutQuery(String location) {
        return location.regionMatches(true, 0, "http", 0, 4) && location.contains("://")
                ? location.replaceFirst("(?s)[?#].*", "").replaceFirst("://[^/]*@", "://")
                : location;
    }
}
