package dev.crossq.grammar.token;

import dev.crossq.grammar.generated.QueryLexer;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.CommonToken;

/** Reads the strings of ES|QL, and respells them as the other dialects would write them. */
final class EsqlStrings {
    private static final String RAW = "\"\"\"";
    private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(.)");

    private EsqlStrings() {}

    /** Gives a token that begins with a double quote its true end and text. */
    static void read(CommonToken token, String statement) {
        int start = token.getStartIndex();
        if (statement.startsWith(RAW, start)) {
            readRaw(token, statement, start + RAW.length());
        } else if (token.getType() == QueryLexer.STRING) {
            token.setText(ESCAPE.matcher(token.getText()).replaceAll(escape -> switch (escape.group(1)) {
                case "n" -> "\n";
                case "r" -> "\r";
                case "t" -> "\t";
                default -> "$0";
            }));
        }
    }

    private static void readRaw(CommonToken token, String statement, int from) {
        int to = statement.indexOf(RAW, from);
        if (to < 0) {
            token.setType(QueryLexer.UNCLOSED);
            token.setStopIndex(statement.length() - 1);
            return;
        }
        // The text may itself end in one or two quotes.
        for (int extra = 0; extra < 2 && statement.startsWith(RAW, to + 1); extra++) {
            to++;
        }
        token.setType(QueryLexer.STRING);
        token.setStopIndex(to + RAW.length() - 1);
        token.setText('"' + statement.substring(from, to).replaceAll("[\"\\\\]", "\\\\$0") + '"');
    }
}
