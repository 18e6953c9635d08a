package dev.crossq.cli.output;

import dev.crossq.engine.Outline;
import dev.crossq.engine.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The output formats. */
public enum Format {
    TABLE,
    VERTICAL,
    LOG,
    JSON,
    NDJSON,
    JDBC,
    CSV,
    TSV,
    MARKDOWN,
    RAW,
    BULK,
    CHART,
    PARQUET;

    /** The format that a file's extension names, before any {@code .gz}. */
    public static Optional<Format> ofFile(Path file) {
        String name =
                String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
        return Optional.ofNullable(
                switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
                    case ".json" -> JSON;
                    case ".ndjson", ".jsonl" -> NDJSON;
                    case ".csv" -> CSV;
                    case ".tsv", ".tab" -> TSV;
                    case ".md", ".markdown" -> MARKDOWN;
                    case ".parquet" -> PARQUET;
                    default -> null;
                });
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether each batch is written out as it comes and nothing ends the output, so that runs can be joined. */
    public boolean isLines() {
        return this == NDJSON
                || this == CSV
                || this == TSV
                || this == MARKDOWN
                || this == LOG
                || this == RAW
                || this == BULK;
    }

    /** An explanation is plain text except in JSON, where a program is reading. */
    public RowWriter writer(Result result, Style style, OutputStream out) throws IOException {
        boolean json = this == JSON || this == NDJSON || this == JDBC;
        return result.isExplanation() && !json
                ? new PlainWriter(out)
                : writer(result.columns(), result.outline(), style, out);
    }

    RowWriter writer(List<Result.Column> columns, Outline outline, Style style, OutputStream out) throws IOException {
        return switch (this) {
            case TABLE -> new TableWriter(columns, style, out, false);
            case VERTICAL -> new VerticalWriter(columns, style, out, 0);
            case LOG -> new LogWriter(new EventLines(columns, outline, style), 0, out);
            case RAW -> new RawWriter(columns, style, out);
            case BULK -> new BulkWriter(columns, style, out);
            case CSV -> new DelimitedWriter(columns, style, out, ',');
            case TSV -> new DelimitedWriter(columns, style, out, '\t');
            case MARKDOWN -> new MarkdownWriter(columns, style, out);
            case CHART -> new ChartWriter(columns, style, out);
            case JSON -> new JsonWriter(columns, style, out, true);
            case NDJSON -> new JsonWriter(columns, style, out, false);
            case JDBC -> new JdbcWriter(columns, outline.aliases(), style, out);
            case PARQUET -> throw new IllegalStateException("the engine writes Parquet");
        };
    }
}
