package dev.crossq.engine.file.text;

import dev.crossq.engine.FileFormat;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.file.FileErrors;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the format of stdin, or of a file whose name does not say, from its content. */
public final class FormatDetector {
    private static final int BYTES_LOOKED_AT = 1 << 14;
    private static final Pattern JSON_START = Pattern.compile("\\s*(\\{\\s*[\"}]|\\[\\s*(\\{|]\\s*$))");
    private static final Pattern JSON_LINE = Pattern.compile("[\\s{}\"]|//|/\\*|\\[\\s*($|[{\\]])|]|,|$");

    /** A column's name as programs write it, and as people do. */
    private static final Pattern IDENTIFIER = Pattern.compile("[\\p{L}_@#][\\p{L}\\d_.@#-]*(\\(\\S*\\))?(?<![.])");

    private static final Pattern WORDS = Pattern.compile("(\\S+ +){0,5}\\S+(?<![.!:])");

    private static final Pattern CLOCK = Pattern.compile("\\d:\\d\\d:\\d\\d");

    /** A time of day, a level, a key with its value, or a JSON object. */
    private static final Pattern SIGN_OF_LOG = Pattern.compile(
            CLOCK + "|\\b(TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL)\\b[]:\\s]|\\w=[\\w\"/]|^\\s*\\{\"|^\\[");

    private FormatDetector() {}

    /** {@code file} is opened as CSV. */
    public static FileFormat detect(TextFile file) {
        if (file.isBlank()) {
            throw QueryException.invalid(
                    null,
                    "cannot read " + file.name() + ": it is empty",
                    "pipe the data in, and give the statement with -q or --file");
        }
        try (InputStream in = file.bytes()) {
            String start = new String(in.readNBytes(BYTES_LOOKED_AT), file.charset())
                    .replace(String.valueOf(TextFile.BYTE_ORDER_MARK), "");
            if (start.startsWith("PAR1")) {
                return FileFormat.PARQUET;
            } else if (JSON_START.matcher(start).lookingAt()) {
                return hasTextAmongJson(file) ? FileFormat.LOG : FileFormat.JSON;
            }
            FileFormat format = tableOrLog(
                    file, start.lines().filter(line -> !line.isBlank()).toList());
            if (format == null) {
                throw FileErrors.unreadable(
                        file.name(),
                        "it may be a table or the lines of a log; say which with --input-format csv or --input-format log");
            }
            return format;
        } catch (IOException e) {
            throw file.failure(e);
        }
    }

    /** Whether it begins with an object on a line of its own, and has a line that is no JSON. */
    private static boolean hasTextAmongJson(TextFile file) throws IOException {
        try (BufferedReader text = file.text()) {
            String line = text.readLine();
            while (line != null && line.isBlank()) {
                line = text.readLine();
            }
            for (line = line != null && LogEvents.isObject(line) ? line : null; line != null; line = text.readLine()) {
                if (!line.startsWith("{") && !JSON_LINE.matcher(line.strip()).lookingAt()) {
                    return true;
                }
            }
            return false;
        }
    }

    /** Null if it could be either. */
    private static @Nullable FileFormat tableOrLog(TextFile file, List<String> lines) throws IOException {
        Layout layout = file.layout();
        List<List<@Nullable String>> rows = Layout.firstRows(file, layout.dialect()).stream()
                .skip(layout.header())
                .filter(row -> Layout.reach(row) > 0)
                .toList();
        if (rows.isEmpty() || lines.stream().anyMatch(LogEvents::isObject)) {
            return FileFormat.LOG;
        }
        List<String> names = Layout.filled(rows.get(0)).map(String::strip).toList();
        List<List<@Nullable String>> below = rows.subList(1, rows.size());
        int width = rows.get(0).size();
        boolean regular = below.stream().filter(row -> row.size() == width).count() * 5 >= below.size() * 4L;
        boolean values = Layout.namesValues(rows, 0);
        boolean logLike = lines.stream().anyMatch(SIGN_OF_LOG.asPredicate());
        if (names.stream().anyMatch(SIGN_OF_LOG.asPredicate())) {
            // "ERROR count" may name a column, if there are numbers below it.
            return width > 1
                            && regular
                            && values
                            && !CLOCK.matcher(String.join(" ", names)).find()
                    ? null
                    : FileFormat.LOG;
        } else if (layout.title() != null && SIGN_OF_LOG.matcher(layout.title()).find() && !(regular && values)) {
            return FileFormat.LOG;
        } else if (width == 1) {
            return oneColumnOrLog(names.get(0), values, logLike);
        }
        // A comma with a space after it is as likely to be in a sentence.
        boolean sentence = layout.dialect().padded() || layout.title() != null;
        boolean identifiers = names.stream().allMatch(IDENTIFIER.asMatchPredicate());
        if (regular ? values || !sentence || (identifiers && !below.isEmpty() && !logLike) : identifiers && !sentence) {
            return FileFormat.CSV;
        }
        return logLike ? FileFormat.LOG : null;
    }

    private static @Nullable FileFormat oneColumnOrLog(String first, boolean valuesBelow, boolean logLike) {
        if (valuesBelow) {
            return FileFormat.CSV;
        } else if (IDENTIFIER.matcher(first).matches()) {
            // A column of log lines may be called "message", and a log may begin with "Starting".
            return logLike && Character.isUpperCase(first.charAt(0)) ? null : FileFormat.CSV;
        }
        return logLike || !WORDS.matcher(first).matches() ? FileFormat.LOG : null;
    }
}
