package dev.crossq.engine.file.text;

import dev.crossq.ccs.Activity;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.file.FileErrors;
import dev.crossq.engine.file.FileFormat;
import dev.crossq.engine.file.SourceFile;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One CSV, TSV or JSON file, which may be gzipped. */
final class TextFile {
    private final SourceFile source;
    private final FileFormat format;
    private final Activity activity;
    private @Nullable Layout layout;

    TextFile(SourceFile source, FileFormat format, Activity activity) {
        this.source = source;
        this.format = format;
        this.activity = activity;
    }

    String name() {
        return source.name();
    }

    InputStream bytes() throws IOException {
        return new FilterInputStream(source.unzipped()) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                activity.checkRunning();
                return in.read(buffer, offset, length);
            }
        };
    }

    /** The columns that are not {@code wanted} may be left null. */
    Records open(Predicate<String> wanted, List<String> alsoNested) throws IOException {
        return format == FileFormat.JSON
                ? new JsonRecords(bytes(), wanted, alsoNested)
                : new DelimitedRecords(bytes(), layout());
    }

    char separator() throws IOException {
        return format == FileFormat.JSON ? ',' : layout().dialect().separator();
    }

    private Layout layout() throws IOException {
        if (layout == null) {
            layout = Layout.of(this, format == FileFormat.TSV ? '\t' : ',');
        }
        return layout;
    }

    QueryException failure(IOException cause) {
        return cause instanceof Records.Malformed
                ? FileErrors.unreadable(name(), String.valueOf(cause.getMessage()))
                : FileErrors.reading(name(), cause);
    }
}
