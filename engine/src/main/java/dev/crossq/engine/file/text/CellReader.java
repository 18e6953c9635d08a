package dev.crossq.engine.file.text;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.CharConversionException;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits delimited text into rows of cells. A cell is null if it is empty and not in quotes. */
final class CellReader implements Closeable {
    private static final int LONGEST_CELL = 20_000_000;
    private static final CsvFactory FACTORY = CsvFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(LONGEST_CELL)
                    .build())
            .enable(CsvParser.Feature.EMPTY_UNQUOTED_STRING_AS_NULL)
            .build();
    private static final Pattern ESCAPE = Pattern.compile("\\\\([\\\\tnr])");

    private final TextFile file;
    private final Dialect dialect;
    private CsvParser parser;
    private boolean mending;
    private long rows;
    private long line;
    private long nextLine = 1;

    CellReader(TextFile file, Dialect dialect) throws IOException {
        this.file = file;
        this.dialect = dialect;
        this.parser = open();
    }

    private CsvParser open() throws IOException {
        CsvFactory factory = FACTORY.rebuild()
                .configure(CsvParser.Feature.TRIM_SPACES, dialect.padded() && dialect.separator() != '\t')
                .configure(CsvParser.Feature.EMPTY_STRING_AS_NULL, dialect.allQuoted())
                .build();
        CsvParser opened = mending
                ? factory.createParser(new LooseQuotes(file.text(), dialect.separator()))
                : (CsvParser) file.parser(factory);
        CsvSchema schema = CsvSchema.emptySchema().withColumnSeparator(dialect.separator());
        opened.setSchema(dialect.quotes() ? schema : schema.withoutQuoteChar());
        return opened;
    }

    /** Where the latest row begins. */
    long line() {
        return line;
    }

    @Nullable
    List<@Nullable String> next() throws IOException {
        line = nextLine++;
        try {
            if (parser.nextToken() == null) {
                return null;
            }
            List<@Nullable String> cells = new ArrayList<>();
            for (JsonToken token = parser.nextToken();
                    token != null && token != JsonToken.END_ARRAY;
                    token = parser.nextToken()) {
                if (cells.size() > Records.MOST_COLUMNS) {
                    throw new Records.Malformed(line, " has more than " + Records.MOST_COLUMNS + " cells");
                }
                cells.add(token == JsonToken.VALUE_NULL ? null : cell(parser.getText()));
            }
            rows++;
            return cells;
        } catch (CharConversionException e) {
            throw new Records.Malformed(line, ", or one soon after," + file.notText());
        } catch (StreamConstraintsException e) {
            throw new Records.Malformed(
                    line,
                    " has a cell of over " + LONGEST_CELL / 1_000_000 + " million characters"
                            + (dialect.quotes() ? ", or opens a quote that is never closed" : ""));
        } catch (JsonProcessingException e) {
            if (!e.getOriginalMessage().matches("(?s).*Expected (column )?separator.*")) {
                throw new Records.Malformed(line, " opens a quote that is never closed");
            } else if (mending) {
                throw new Records.Malformed(
                        line, " has text after a closing quote; inside quotes, write a quote twice");
            }
            return mended();
        }
    }

    /** Reads the latest row again through {@link LooseQuotes}, which is too slow for the files that do not need it. */
    private @Nullable List<@Nullable String> mended() throws IOException {
        parser.close();
        mending = true;
        parser = open();
        for (long row = 0; row < rows; row++) {
            parser.nextToken();
            parser.skipChildren();
        }
        nextLine = line;
        return next();
    }

    private @Nullable String cell(String text) {
        for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
            nextLine++;
        }
        if (dialect.backslashes() == Dialect.Backslashes.ESCAPES && text.indexOf('\\') >= 0) {
            return ESCAPE.matcher(text)
                    .replaceAll(found -> Matcher.quoteReplacement(found.group().translateEscapes()));
        }
        if (dialect.padded() && dialect.separator() == '\t') {
            return text.isBlank() ? null : text.strip();
        }
        return text;
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
