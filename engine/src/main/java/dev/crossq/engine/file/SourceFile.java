package dev.crossq.engine.file;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Tasks;
import dev.crossq.engine.local.SqlText;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One file of a source, whose bytes can be had as a local file. Calls may come from several threads, and may repeat. */
public interface SourceFile {
    /** The path or URL for messages, with no secrets in it. Its extension gives the format, and its {@code key=value} folders give columns. */
    String name();

    /** A local file, the same at every call, in which at least a Parquet file's footer is readable. */
    Path footer();

    /**
     * A local Parquet file with the same schema, in which this part is readable. Read the rows from it and not from {@link #footer}: it may be another file, and may end after the row groups that are needed.
     *
     * @param columns top-level columns, named as in the file; may be empty
     * @param rowLimit only so many of the file's first rows are used; {@link Long#MAX_VALUE} for all
     */
    Path need(Set<String> columns, long rowLimit);

    /** A local file with all the bytes, still compressed if they were. */
    Path whole();

    /** The name cannot tell: stdin has none, and a server may have unzipped the bytes. */
    default boolean isGzipped() throws IOException {
        try (InputStream in = Files.newInputStream(whole())) {
            return in.read() == 0x1f && in.read() == 0x8b;
        }
    }

    /** All the bytes, unzipped if they are gzipped. */
    default InputStream unzipped() throws IOException {
        if (!isGzipped()) {
            return Files.newInputStream(whole());
        }
        FileInputStream zipped = new FileInputStream(whole().toFile());
        try {
            return new StrictGzip(zipped);
        } catch (IOException e) {
            zipped.close();
            throw e;
        }
    }

    /** A list of the files for DuckDB, which would take their names for globs. */
    static String sqlList(List<Path> paths) {
        return paths.stream()
                .map(path -> SqlText.quote(path.toString().replaceAll("[*?\\[]", "[$0]")))
                .collect(Collectors.joining(", ", "[", "]"));
    }

    /** Gets a local path of each file, for several at once. */
    static List<Path> fetchAll(List<SourceFile> files, Activity activity, Function<SourceFile, Path> fetch) {
        return Tasks.map(files, 8, (unused, file) -> fetch.apply(file), activity);
    }
}
