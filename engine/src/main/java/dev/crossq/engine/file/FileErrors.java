package dev.crossq.engine.file;

import dev.crossq.engine.QueryException;
import java.io.IOException;
import java.util.Locale;

/** Says which file cannot be read, and why. */
public final class FileErrors {
    private FileErrors() {}

    public static QueryException unreadable(String name, String cause) {
        return QueryException.invalid("cannot read " + name + ": " + cause);
    }

    public static QueryException reading(String name, IOException failure) {
        if (failure instanceof java.nio.file.NoSuchFileException) {
            return QueryException.notFound(null, "no such file: " + name, null);
        } else if (failure instanceof java.nio.file.AccessDeniedException) {
            return unreadable(name, "permission denied");
        } else if (failure instanceof java.io.EOFException) {
            return unreadable(name, "it is cut short");
        } else if (failure instanceof java.util.zip.ZipException) {
            return unreadable(name, "its gzip data is damaged");
        } else if (failure instanceof java.nio.file.FileSystemException refused) {
            return unreadable(name, String.valueOf(refused.getReason()).toLowerCase(Locale.ROOT));
        }
        return QueryException.failed("cannot read " + name + ": " + failure.getMessage(), failure);
    }

    public static QueryException changed(String name) {
        return QueryException.failed("cannot read " + name + ": it changed while it was being read", null);
    }
}
