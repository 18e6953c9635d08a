package dev.crossq.engine.file.text;

import dev.crossq.engine.file.SourceFile;
import dev.crossq.engine.local.SqlText;
import dev.crossq.engine.local.Workspace;
import dev.crossq.engine.type.Scalar;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A call of DuckDB's {@code read_csv} or {@code read_json} that splits files into cells, and fails on an irregular row. */
final class NativeReader {
    /** The start of a first cell that makes its row blank, a comment, a fence, a total or the start of another file. */
    private static final String NO_ROW = "(?i)^(\\s*$|#|```|\\x{FEFF}|" + TotalRow.LABEL + "$)";

    private final List<TextFile> files;
    private final Workspace workspace;

    /** The cells of a row, which are called c0, c1, …. */
    private final List<String> names;

    /** Null for JSON. */
    private final @Nullable Dialect dialect;

    private final List<String> conditions = new ArrayList<>();
    private final List<Path> paths = new ArrayList<>();
    private boolean needsAllKeys;

    private NativeReader(List<TextFile> files, List<String> names, @Nullable Dialect dialect, Workspace workspace) {
        this.files = files;
        this.names = names;
        this.dialect = dialect;
        this.workspace = workspace;
    }

    /** Null if the files' first rows show that DuckDB would not split them as Java does. */
    static @Nullable NativeReader of(
            List<TextFile> files, Survey survey, @Nullable Set<String> named, Workspace workspace) throws IOException {
        List<String> known = List.copyOf(survey.columns().keySet());
        if (known.isEmpty()) {
            return null;
        }
        return files.get(0).isDelimited()
                ? ofCsv(files, known, named, workspace)
                : ofJson(files, known, named, workspace);
    }

    private static @Nullable NativeReader ofCsv(
            List<TextFile> files, List<String> known, @Nullable Set<String> named, Workspace workspace)
            throws IOException {
        Dialect dialect = files.get(0).layout().dialect();
        for (TextFile file : files) {
            try (Records records = file.open(name -> true, List.of())) {
                if (!records.names().equals(known)
                        || file.layout().header() > 0
                        || !file.layout().dialect().equals(dialect)) {
                    return null;
                }
            }
        }
        if (known.size() == 1 || dialect.padded() || dialect.backslashes() == Dialect.Backslashes.ESCAPES) {
            return null;
        }
        NativeReader reader = new NativeReader(files, known, dialect, workspace);
        reader.conditions.add("NOT regexp_matches(c0, " + SqlText.quote(NO_ROW) + ")");
        reader.conditions.add("c0 <> " + SqlText.quote(known.get(0)));
        if (dialect.separator() == '\t') {
            // What these mean depends on the whole file.
            String doubtful = dialect.quotes() ? "\\\\" : "^\"|\\\\";
            known.stream()
                    .filter(name -> named == null || named.contains(name))
                    .forEach(name -> reader.conditions.add(
                            "regexp_matches(" + reader.cell(name) + ", '" + doubtful + "') IS NOT TRUE"));
        }
        return reader;
    }

    /** A name that the first rows lack may be a key of later ones. */
    private static NativeReader ofJson(
            List<TextFile> files, List<String> known, @Nullable Set<String> named, Workspace workspace) {
        List<String> absent = named == null
                ? List.of()
                : named.stream()
                        .filter(name -> !name.isEmpty() && !known.contains(name))
                        .toList();
        Stream<String> present =
                known.stream().filter(name -> named == null || named.contains(name) || name.equals(known.get(0)));
        NativeReader reader =
                new NativeReader(files, Stream.concat(present, absent.stream()).toList(), null, workspace);
        absent.forEach(name -> reader.conditions.add(reader.cell(name) + " IS NULL"));
        reader.needsAllKeys = named == null;
        return reader;
    }

    String cell(String name) {
        return "c" + names.indexOf(name);
    }

    /** Gets the files ready for {@link #select}. False if JSON has keys that its first rows lack, and all are needed. */
    boolean prepare() throws IOException {
        for (TextFile file : files) {
            paths.add(plainUtf8(file));
        }
        return !needsAllKeys
                || workspace
                        .query(
                                "SELECT DISTINCT unnest(json_keys(json)) FROM read_ndjson_objects(" + source() + ")",
                                List.of(Scalar.KEYWORD))
                        .toList()
                        .stream()
                        .allMatch(key -> names.contains(Objects.requireNonNull(key[0])));
    }

    /** DuckDB passes over damage in gzip data, and knows few encodings. */
    private Path plainUtf8(TextFile file) throws IOException {
        boolean utf8 = file.charset().equals(StandardCharsets.UTF_8);
        if (utf8 && !file.source().isGzipped()) {
            return file.source().whole();
        }
        Path copy = Files.createTempFile(workspace.scratch(), "text", null);
        try {
            if (utf8) {
                try (InputStream bytes = file.bytes()) {
                    Files.copy(bytes, copy, StandardCopyOption.REPLACE_EXISTING);
                }
            } else {
                try (Reader text = file.text();
                        Writer out = Files.newBufferedWriter(copy)) {
                    text.transferTo(out);
                }
            }
            return copy;
        } catch (IOException e) {
            Files.deleteIfExists(copy); // It may have filled the disk.
            throw e;
        }
    }

    /** A query for each row's {@code file} and these values, which speak of {@link #cell}s. */
    String select(List<String> values) {
        String columns = IntStream.range(0, names.size())
                .mapToObj(i -> dialect == null ? SqlText.quote(names.get(i)) + ": 'JSON'" : "c" + i + ": 'VARCHAR'")
                .collect(Collectors.joining(", ", ", columns = {", "}"));
        String call = dialect == null
                ? "read_json(" + source() + columns + ", format = 'newline_delimited', records = true)"
                : "read_csv(" + source() + columns + ", auto_detect = false, header = true, delim = "
                        + SqlText.quote(String.valueOf(dialect.separator()))
                        + (dialect.quotes() ? ", quote = '\"', escape = '\"'" : ", quote = '', escape = ''")
                        + ", allow_quoted_nulls = " + dialect.allQuoted() + ")";
        String file = "CAST(file_index AS BIGINT)";
        return "SELECT " + (conditions.isEmpty() ? file : PlainCells.only(String.join(" AND ", conditions), file))
                + " AS file" + values.stream().map(value -> ", " + value).collect(Collectors.joining()) + " FROM "
                + call
                + names.stream().map(this::cell).collect(Collectors.joining(", ", " AS cells(", ")"));
    }

    private String source() {
        return SourceFile.sqlList(paths) + ", compression = 'uncompressed', hive_partitioning = false";
    }
}
