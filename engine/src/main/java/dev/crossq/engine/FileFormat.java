package dev.crossq.engine;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of file that can be read. */
public enum FileFormat {
    PARQUET("(parquet|parq|pq)/?", "parquet"),
    CSV("csv(\\.gz)?", "csv"),

    /** Whether it has quotes or backslash escapes is told from its content. */
    TSV("(tsv|tab)(\\.gz)?", "tsv"),

    /** A backslash is just a backslash. */
    TSV_PLAIN(null, "tsv-plain"),

    /** Backslashes stand for tabs and line breaks. */
    TSV_ESCAPED(null, "tsv-escaped"),
    JSON("(json|ndjson|jsonl)(\\.gz)?", "json", "ndjson", "jsonl"),

    /** Lines of text. Rotation adds a number or a date to the name. */
    LOG("(log|txt)[-.\\d_*?\\[\\]]*(\\.gz)?", "log", "lines", "text");

    private final @Nullable String extension;
    private final String names;

    FileFormat(@Nullable String extension, String... names) {
        this.extension = extension;
        this.names = String.join(" ", names);
    }

    /** The format that the extension of a path or URL stands for, or null. */
    public static @Nullable FileFormat of(String location) {
        String path = withoutQuery(location).toLowerCase(Locale.ROOT);
        return Arrays.stream(values())
                .filter(format -> format.extension != null && path.matches("(?s).*\\." + format.extension))
                .findFirst()
                .orElse(null);
    }

    /** The format that {@code --input-format} calls so, or null. */
    public static @Nullable FileFormat named(String name) {
        return Arrays.stream(values())
                .filter(format -> format.names().contains(name.toLowerCase(Locale.ROOT)))
                .findFirst()
                .orElse(null);
    }

    private List<String> names() {
        return List.of(names.split(" "));
    }

    public static List<String> labels() {
        return Arrays.stream(values()).map(format -> format.names().get(0)).toList();
    }

    /** The format that a file of this one is named for. */
    public FileFormat family() {
        return extension == null ? TSV : this;
    }

    /** A location without the parts of a URL that may be secret. It need not be a valid URL. */
    public static String withoutQuery(String location) {
        return location.regionMatches(true, 0, "http", 0, 4) && location.contains("://")
                ? location.replaceFirst("(?s)[?#].*", "").replaceFirst("://[^/]*@", "://")
                : location;
    }
}
