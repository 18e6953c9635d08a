package dev.crossq.engine.file;

import dev.crossq.engine.QueryException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;
import java.util.zip.ZipException;

/** Says which file cannot be read, and why. */
public final class FileErrors {
    private FileErrors() {}

    public static QueryException unreadable(String name, String cause) {
        return QueryException.invalid("cannot read " + name + ": " + cause);
    }

    public static QueryException reading(String name, IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return QueryException.notFound(null, "no such file: " + name, null);
        } else if (failure instanceof AccessDeniedException) {
            return unreadable(name, "permission denied");
        } else if (failure instanceof EOFException) {
            return unreadable(name, "it is cut short");
        } else if (failure instanceof ZipException) {
            return unreadable(name, "its gzip data is damaged or cut short");
        } else if (failure instanceof FileSystemException refused) {
            return unreadable(name, String.valueOf(refused.getReason()).toLowerCase(Locale.ROOT));
        }
        return QueryException.failed("cannot read " + name + ": " + failure.getMessage(), failure);
    }

    public static QueryException changed(String name) {
        return QueryException.failed("cannot read " + name + ": it changed while it was being read", null);
    }
}
