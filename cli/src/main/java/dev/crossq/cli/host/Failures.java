package dev.crossq.cli.host;

import dev.crossq.ccs.ClusterException;
import dev.crossq.engine.QueryException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;

/** Puts what the JDK throws into the user's terms. */
public final class Failures {
    private Failures() {}

    public static QueryException of(Throwable failure) {
        return failure instanceof InvalidPathException path
                ? QueryException.invalid("'" + path.getInput() + "' is not a file name: " + path.getReason())
                : QueryException.of(failure);
    }

    public static QueryException reading(Object file, IOException cause) {
        return QueryException.invalid("cannot read " + file + ": " + reason(cause));
    }

    /** A path that is wrong is the user's mistake; anything else is the disk's failure. */
    public static QueryException writing(Object file, IOException cause) {
        String message = "cannot write " + file + ": " + reason(cause);
        return cause instanceof NoSuchFileException
                ? QueryException.invalid(message)
                : QueryException.failed(message, cause);
    }

    public static QueryException cancelled() {
        return QueryException.from(new ClusterException(ClusterException.Kind.CANCELLED, "cancelled"), null);
    }

    public static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof CharacterCodingException) {
            return "it is not UTF-8 text; save it as UTF-8";
        }
        String reason = cause instanceof FileSystemException file ? file.getReason() : cause.getMessage();
        return reason == null ? cause.getClass().getSimpleName() : reason;
    }
}
