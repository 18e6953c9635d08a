package dev.crossq.engine.file.text;

import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts proper quotes around each cell that opens with a quoted word and goes on, as {@code "Big" sale} does. */
final class LooseQuotes extends Reader {
    private final Reader text;
    private final Pattern looseCell;
    private CharBuffer line = CharBuffer.allocate(0);

    LooseQuotes(Reader text, char separator) {
        this.text = text;
        // The pattern fits nowhere in valid CSV, so it need not know whether a line begins within quotes.
        String ends = "\\x{" + Integer.toHexString(separator) + "}\\r\\n";
        String plain = "[^\"" + ends + "]*+";
        this.looseCell = Pattern.compile("(?<![^" + ends + "])\"(?![\\s" + ends + "])[^\"]++(?<![\\s\\\\])\"(?! *+(?![^"
                + ends + "]))(?!\")" + plain + "(?:\"" + plain + "\"" + plain + ")*+(?![^" + ends + "])");
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        if (!line.hasRemaining()) {
            line = CharBuffer.wrap(looseCell
                    .matcher(nextLine())
                    .replaceAll(
                            cell -> Matcher.quoteReplacement('"' + cell.group().replace("\"", "\"\"") + '"')));
        }
        return line.read(CharBuffer.wrap(buffer, offset, length));
    }

    /** With its ending, which may be a part of a cell. */
    private String nextLine() throws IOException {
        StringBuilder next = new StringBuilder();
        for (int c = text.read(); c >= 0; c = c == '\n' || c == '\r' ? -1 : text.read()) {
            next.append((char) c);
        }
        return next.toString();
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
